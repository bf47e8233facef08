package net.example.library;

/** A library's class that a topology keeps as a value of its state. */
public record Sketch(long bits) {}
