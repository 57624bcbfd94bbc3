package dev.zkspark.api;

import dev.zkspark.job.fft.FftJob;
import dev.zkspark.table.Columns;
import dev.zkspark.table.Scan;
import java.util.List;

/** The FFTs of {@link ZkSpark}. */
record Ffts(Jobs jobs, FftOptions options) {
  <R> R one(Table input, Sink<R> sink) {
    return jobs.with(
        input,
        table ->
            sink.run(
                List.of(table),
                destination -> {
                  Scan elements = table.elements(options);
                  FftJob.Result result =
                      job(table).run(table.input().path(), elements, destination);
                  return new Sink.Outcome(
                      result.rows(), jobs.stats(table.curve(), elements.rows(), result.times()));
                }));
  }

  <R> R byKey(String key, Table input, Sink<R> sink) {
    String index = input.indexColumn();
    if (index == null) {
      throw new IllegalArgumentException("FFTs by key need the table's index column");
    }
    return jobs.with(
        input.alsoReading(key::equalsIgnoreCase),
        table ->
            sink.run(
                List.of(table),
                destination -> {
                  Scan elements =
                      table.elements(options, Columns.NONE.withKey(key).withIndex(index));
                  FftJob.Result result =
                      job(table).runByKey(table.input().path(), elements, destination);
                  return new Sink.Outcome(
                      result.vectors(), jobs.stats(table.curve(), elements.rows(), result.times()));
                }));
  }

  private FftJob job(OpenTable table) {
    return new FftJob(jobs.cluster(), options.on(table.curve()));
  }
}
