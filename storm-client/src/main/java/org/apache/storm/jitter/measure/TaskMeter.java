package org.apache.storm.jitter.measure;

/** What is measured of one task. */
record TaskMeter(JitterEstimator jitter, ServiceTime service, Outcomes outcomes) {
    TaskMeter(double gain) {
        this(new JitterEstimator(gain), new ServiceTime(), new Outcomes());
    }
}
