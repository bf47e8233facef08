package org.apache.storm.spam.text;

/** One message. Its numbers are text, which keeps leading zeros and a plus sign. */
public record Sms(long line, String homeCity, String userId, String msisdn, String content) implements Parsed {}
