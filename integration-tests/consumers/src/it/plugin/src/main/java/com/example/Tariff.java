package com.example;

/** A constant, which javac copies into the classes that use it. */
public final class Tariff {
    public static final int PER_KILO = 2;

    private Tariff() {}
}
