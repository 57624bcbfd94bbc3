package dev.zkspark.api;

import dev.zkspark.msm.KeyedMsmJob;
import dev.zkspark.msm.MsmJob;
import dev.zkspark.msm.Source;
import dev.zkspark.table.Columns;
import java.util.List;

/** The MSMs of {@link ZkSpark}. */
record Msms(Jobs jobs, MsmOptions options) {
  MsmResult one(Table terms) {
    options.requireOneTable();
    return jobs.with(terms, table -> result(job().run(table.terms(options, Columns.NONE))));
  }

  MsmResult one(Table points, Table scalars) {
    return jobs.with(
        points,
        scalars,
        (pointTable, scalarTable) ->
            result(
                job()
                    .run(
                        pointTable.points(options, scalarTable),
                        scalarTable.scalars(options, pointTable))));
  }

  <R> R byKey(String key, Table terms, Sink<R> sink) {
    options.requireOneTable();
    return jobs.with(
        terms,
        table ->
            sink.run(
                List.of(table),
                destination ->
                    outcome(
                        keyedJob()
                            .run(table.terms(options, Columns.NONE.withKey(key)), destination))));
  }

  <R> R byKey(String key, Table points, Table scalars, Sink<R> sink) {
    requireIndex(scalars);
    return jobs.with(
        points,
        scalars,
        (pointTable, scalarTable) ->
            sink.run(
                List.of(pointTable, scalarTable),
                destination -> {
                  Source shared = pointTable.points(options, scalarTable);
                  return outcome(
                      keyedJob()
                          .run(
                              shared,
                              scalarTable.keyedScalars(options, key, pointTable),
                              destination));
                }));
  }

  private static void requireIndex(Table scalars) {
    if (scalars.indexColumn() == null) {
      throw new IllegalArgumentException("scalars that share points need their index column");
    }
  }

  private MsmJob job() {
    return new MsmJob(jobs.cluster(), options.settings);
  }

  private KeyedMsmJob keyedJob() {
    return new KeyedMsmJob(jobs.cluster(), options.settings);
  }

  private MsmResult result(MsmJob.Result result) {
    return new MsmResult(result.sum(), jobs.stats(result.rows(), result.times()));
  }

  private Sink.Outcome outcome(KeyedMsmJob.Result result) {
    return new Sink.Outcome(result.keys(), jobs.stats(result.rows(), result.times()));
  }
}
