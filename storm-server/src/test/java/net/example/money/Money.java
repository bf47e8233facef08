package net.example.money;

/** A library's interface that a topology's own class has as a field. */
public interface Money {
    /** Its implementation, which the topology never names. */
    record Cents(long amount) implements Money {}
}
