package com.example.model;

import java.util.ArrayList;
import java.util.List;
import net.example.money.Money;

/** A topology's own class, which it does not register. */
public final class Basket {
    private final List<String> items = new ArrayList<>();
    private Money total;

    public Basket add(String item, long cents) {
        items.add(item);
        total = new Money.Cents(cents);
        return this;
    }
}
