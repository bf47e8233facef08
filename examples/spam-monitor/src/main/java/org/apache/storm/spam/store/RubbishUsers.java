package org.apache.storm.spam.store;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.apache.storm.spam.text.Sms;
import org.apache.storm.spam.text.Span;

/** A message that holds a keyword, and its sender. */
@Entity
@Table(name = RubbishUsers.TABLE)
public final class RubbishUsers extends StoredLine {
    static final String TABLE = "RubbishUsers";

    @Column(name = "home_city")
    String homeCity = "";

    @Column(name = "user_id")
    String userId = "";

    String msisdn = "";

    @Column(name = "sms_content")
    String content = "";

    String keyword = "";

    RubbishUsers() {}

    public RubbishUsers(Span span, Sms sms, String keyword) {
        super(span, sms.line());
        this.homeCity = sms.homeCity();
        this.userId = sms.userId();
        this.msisdn = sms.msisdn();
        this.content = sms.content();
        this.keyword = keyword;
    }

    /** Leaves the message itself out of logs. */
    @Override
    public String toString() {
        return "home_city=" + homeCity + " user_id=" + userId + " msisdn=" + msisdn + " keyword=" + keyword + " at "
                + place();
    }
}
