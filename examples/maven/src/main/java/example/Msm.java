package example;

import dev.zkspark.api.Group;
import dev.zkspark.api.MsmOptions;
import dev.zkspark.api.Table;
import dev.zkspark.api.ZkSpark;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Prints 3 G + 1 (2 G), which is 5 G. */
public final class Msm {
  private static final String G =
      "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb";
  private static final String TWO_G =
      "a572cbea904d67468808c8eb50a9450c9721db309128012543902d0ac358a62ae28f75bb8f1c7c42c39a8c5529bf0f4e";

  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().appName("msm").getOrCreate();
    Dataset<Row> terms =
        spark.createDataFrame(
            List.of(RowFactory.create(G, 3), RowFactory.create(TWO_G, 1)),
            StructType.fromDDL("point string, scalar int"));

    System.out.println(ZkSpark.on(spark).msm(Table.of(terms), MsmOptions.of(Group.G1)).hex());
    spark.stop();
  }
}
