/**
 * Step 3, route: on the control thread a {@link Route} turns what is known of its targets into a {@link Plan}, and on
 * the emitting threads each {@link Chooser} reads the next task off that plan. Internal.
 */
package org.apache.storm.jitter.route;
