/** Cheaper stand-ins for parts of Storm that every tuple passes. Each gives the same results as stock. Internal. */
package org.apache.storm.fastpath;
