package dev.zkspark.api;

/** The outcome of a setup. */
public final class SetupResult {}
