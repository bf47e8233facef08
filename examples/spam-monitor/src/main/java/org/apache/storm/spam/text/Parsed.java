package org.apache.storm.spam.text;

/** What a line that is not blank turns out to be. */
public sealed interface Parsed permits Sms, Rejection {}
