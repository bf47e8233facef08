/**
 * {@code storm ui}. One {@link ClusterWatch} asks Nimbus once a second, and {@link Pages} answers every viewer and
 * every scrape from its latest {@link Snapshot}. Internal.
 */
package org.apache.storm.jitter.web;
