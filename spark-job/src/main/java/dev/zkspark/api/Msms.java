package dev.zkspark.api;

import dev.zkspark.job.msm.CachedPoints;
import dev.zkspark.job.msm.KeyedMsmJob;
import dev.zkspark.job.msm.MsmJob;
import dev.zkspark.table.Columns;
import dev.zkspark.table.NamedScan;
import java.util.List;
import java.util.Set;

/** The MSMs of {@link ZkSpark}. */
record Msms(Jobs jobs, MsmOptions options) {
  MsmResult one(Table terms) {
    options.requireOneTable();
    return jobs.with(
        terms, table -> result(table, job(table).run(table.terms(options, Columns.NONE))));
  }

  MsmResult one(Table points, Table scalars) {
    return jobs.with(
        points.holding("points"),
        scalars.holding("scalars"),
        (pointTable, scalarTable) ->
            result(
                pointTable,
                job(pointTable)
                    .run(
                        pointTable.points(options, scalarTable),
                        scalarTable.scalars(options, pointTable))));
  }

  <R> R byKey(String key, Table terms, Sink<R> sink) {
    options.requireOneTable();
    return jobs.with(
        terms.alsoReading(key::equalsIgnoreCase),
        table ->
            sink.run(
                List.of(table),
                destination ->
                    outcome(
                        table,
                        keyedJob(table)
                            .run(table.terms(options, Columns.NONE.withKey(key)), destination))));
  }

  <R> R byKey(String key, Table points, Table scalars, Sink<R> sink) {
    requireIndex(scalars);
    return jobs.with(
        points.holding("points"),
        scalars.holding("scalars").alsoReading(key::equalsIgnoreCase),
        (pointTable, scalarTable) ->
            sink.run(
                List.of(pointTable, scalarTable),
                destination -> {
                  NamedScan shared = pointTable.points(options, scalarTable);
                  return outcome(
                      pointTable,
                      keyedJob(pointTable)
                          .run(
                              shared,
                              scalarTable.keyedScalars(options, key, pointTable),
                              destination));
                }));
  }

  CachedBases cache(Table points, Set<CachedPoints> openSets) {
    return jobs.with(
        points,
        table -> {
          CachedPoints cached =
              CachedPoints.of(
                  jobs.cluster(), options.on(table.curve()), table.points(options, table));
          return new CachedBases(
              cached, options, jobs.stats(table.curve(), cached.size(), cached.times()), openSets);
        });
  }

  /**
   * Sets that do not fit together would evict each other, and all tasks together stream faster than
   * one loads.
   */
  MsmResult one(CachedBases bases, Table scalars) {
    CachedPoints points = bases.points(options);
    MsmJob job = new MsmJob(jobs.cluster(), options.on(bases.curve()).withoutSubgroupCheck());
    return over(bases)
        .with(
            scalars,
            table -> {
              NamedScan source = table.scalars(options, table);
              return result(
                  table,
                  bases.hasRivals() ? job.run(points.source(), source) : job.run(points, source));
            });
  }

  <R> R byKey(String key, CachedBases bases, Table scalars, Sink<R> sink) {
    requireIndex(scalars);
    CachedPoints points = bases.points(options);
    KeyedMsmJob job =
        new KeyedMsmJob(jobs.cluster(), options.on(bases.curve()).withoutSubgroupCheck());
    return over(bases)
        .with(
            scalars.alsoReading(key::equalsIgnoreCase),
            table ->
                sink.run(
                    List.of(table),
                    destination ->
                        outcome(
                            table,
                            job.run(
                                points, table.keyedScalars(options, key, table), destination))));
  }

  private Jobs over(CachedBases bases) {
    return jobs.choosing(
        Internals.translatingErrors(
            () -> jobs.choice().with(CachedPoints.NAME, Internals.of(bases.curve()))));
  }

  private static void requireIndex(Table scalars) {
    if (scalars.indexColumn() == null) {
      throw new IllegalArgumentException("scalars that share points need their index column");
    }
  }

  private MsmJob job(OpenTable table) {
    return new MsmJob(jobs.cluster(), options.on(table.curve()));
  }

  private KeyedMsmJob keyedJob(OpenTable table) {
    return new KeyedMsmJob(jobs.cluster(), options.on(table.curve()));
  }

  private MsmResult result(OpenTable table, MsmJob.Result result) {
    return new MsmResult(result.sum(), jobs.stats(table.curve(), result.rows(), result.times()));
  }

  private Sink.Outcome outcome(OpenTable table, KeyedMsmJob.Result result) {
    return new Sink.Outcome(
        result.keys(), jobs.stats(table.curve(), result.rows(), result.times()));
  }
}
