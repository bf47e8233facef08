/**
 * Joins the three steps in a worker. {@link JitterControl} is what the hooks call, and {@link ControlLoop} is what the
 * control thread does. Internal.
 */
package org.apache.storm.jitter.control;
