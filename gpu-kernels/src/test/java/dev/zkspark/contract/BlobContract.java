package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.contract.BlobResults.Input;
import dev.zkspark.curve.Curve;
import dev.zkspark.field.Fr;
import dev.zkspark.protocol.BlobTables;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.protocol.Powers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Ethereum's commitments, proofs and cells equal c-kzg's, byte for byte. */
@Tag("large")
abstract class BlobContract {
  private static final Curve CURVE = Curve.BLS12_381;
  private static final Pattern HEX = Pattern.compile("0x(\\p{XDigit}+)");
  private static final Pattern Z = Pattern.compile("z:\\s+'" + HEX);

  private final Backend backend;

  BlobContract(Backend backend) {
    this.backend = backend;
  }

  @Test
  void mixedBatchAgreesWithCkzg() {
    Cases.assumeRuns(CURVE);
    Ckzg.check(backend, Ckzg.kinds(), 1);
  }

  @Test
  void ckzgsVectorsOnTheMainnetSetup() throws IOException {
    Cases.assumeRuns(CURVE);
    List<Path> cases;
    try (Stream<Path> files = Files.walk(VectorContract.path("kzg"))) {
      cases = files.filter(file -> file.toString().matches(".*_valid_.*yaml")).sorted().toList();
    }
    assertFalse(cases.isEmpty());
    List<Input> inputs = new ArrayList<>();
    List<String> outputs = new ArrayList<>();
    for (Path file : cases) {
      String[] halves = Files.readString(file).split("output:", 2);
      byte[] z =
          Z.matcher(halves[0])
              .results()
              .findFirst()
              .map(found -> parse(found.group(1)))
              .orElse(new byte[Fr.BYTES]);
      inputs.add(
          new Input(parse(values(halves[0]).get(0)), CURVE.scalars().fromBigEndianReduced(z)));
      outputs.add(String.join("", values(halves[1])));
    }
    try (BlobTables tables =
        BlobTables.load(
            backend, mainnetPowers(), backend.planBases(BlobTables.sets(true, cases.size())))) {
      List<BlobResults> results = BlobResults.of(backend, tables, inputs);
      for (int i = 0; i < cases.size(); i++) {
        String name = cases.get(i).getParent().getFileName().toString();
        assertTrue(outputs.get(i).equals(output(name, results.get(i))), name);
      }
    }
  }

  private static String output(String name, BlobResults results) {
    return switch (name.substring(0, name.indexOf("_case"))) {
      case "blob_to_kzg_commitment" -> results.commitment();
      case "compute_blob_kzg_proof" -> results.blobProof();
      case "compute_kzg_proof" -> results.proof() + results.y();
      case "compute_cells_and_kzg_proofs" -> results.cells() + results.cellProofs();
      default -> throw new AssertionError(name);
    };
  }

  /** They are the file's last lines. */
  private Powers mainnetPowers() throws IOException {
    List<String> lines = Files.readAllLines(VectorContract.path("trusted-setup/trusted_setup.txt"));
    int size = Blobs.ELEMENTS;
    try (FftArray array = FftArray.open(backend, Kind.of(CURVE.g1()), size)) {
      VectorSession session = array.session();
      array.submit(
          size,
          row -> row,
          row ->
              session
                  .points()
                  .add(PointLayout.COMPRESSED, parse(lines.get(lines.size() - size + row))));
      ByteBuffer points = session.read(size);
      return new Powers(CURVE, ByteBuffer.allocate(points.remaining()).put(points).array());
    }
  }

  private static List<String> values(String yaml) {
    return HEX.matcher(yaml).results().map(found -> found.group(1)).toList();
  }

  private static byte[] parse(String hex) {
    return HexFormat.of().parseHex(hex);
  }
}
