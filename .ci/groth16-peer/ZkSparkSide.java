import dev.zkspark.api.Groth16;
import dev.zkspark.api.Output;
import dev.zkspark.api.Proof;
import dev.zkspark.api.ProvingKey;
import dev.zkspark.api.VerifyingKey;
import dev.zkspark.api.ZkSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** zkspark's side of groth16-peer.sh, in one JVM for all the folders that it is given. */
final class ZkSparkSide {
  public static void main(String[] folders) throws IOException {
    SparkConf conf = new SparkConf().set("spark.ui.enabled", "false");
    try (JavaSparkContext spark = new JavaSparkContext("local[*]", "peer", conf)) {
      // Every setup would warn that its key is unsafe.
      Groth16 groth16 = ZkSpark.builder(spark.sc()).messages(ignored -> {}).build().groth16();
      for (String folder : folders) {
        System.out.println("zkspark: " + folder);
        run(groth16, folder + "/");
      }
    }
  }

  private static void run(Groth16 groth16, String in) throws IOException {
    groth16.setup(in + "circuit.r1cs", in + "ceremony.ptau", Output.at(in + "ours.zkey"));
    groth16.verifyingKey(in + "ours.zkey").export(Output.at(in + "ours-first-key.json"));
    groth16.verifyingKey(in + "final.zkey").export(Output.at(in + "ours-key.json"));

    VerifyingKey theirs = groth16.verifyingKey(in + "theirs-key.json");
    theirs.verify(in + "theirs-proof.json", in + "theirs-public.json");

    try (ProvingKey key = groth16.open(in + "final.zkey")) {
      Proof proof = key.prove(in + "witness.wtns");
      Files.writeString(Path.of(in, "ours-proof.json"), proof.json());
      Files.writeString(Path.of(in, "ours-public.json"), proof.publicJson());
    }
  }
}
