/** The {@code storm} command. The classes that {@code storm jar} needs are in storm-client, the rest in storm-core. */
package org.apache.storm.cli;
