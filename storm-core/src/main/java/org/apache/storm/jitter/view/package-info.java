/**
 * What operators are shown. A {@link TopologyReader} asks Nimbus for the workers' reports, and {@link BoltJudge} turns
 * them into each task's state and share. The records are the JSON of {@code storm jitter} and of the page. Internal.
 */
package org.apache.storm.jitter.view;
