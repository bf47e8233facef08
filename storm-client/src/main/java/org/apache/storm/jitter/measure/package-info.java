/**
 * Step 1, measure: an {@link ExecutorMeter} times tuples in the receive loop, and an {@link ExecutorWatcher} reads it
 * from the control thread into one {@link TaskEstimate} for each task. Internal.
 */
package org.apache.storm.jitter.measure;
