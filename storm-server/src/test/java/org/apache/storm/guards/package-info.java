/**
 * Regression tests of the faults in docs/security.md. They use stock Storm's API alone, so that the profile
 * {@code on-stock} can run them on the stock jars. Those tagged {@code compatible} pass there too, and the others fail.
 */
package org.apache.storm.guards;
