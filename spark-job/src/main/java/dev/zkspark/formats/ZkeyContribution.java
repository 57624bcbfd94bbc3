package dev.zkspark.formats;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.protocol.SecretProof;
import dev.zkspark.storage.output.Segment;
import java.io.ByteArrayOutputStream;
import java.util.List;

/**
 * One record in the history of a .zkey file, as in snarkjs's src/zkey_utils.js.
 *
 * @param delta the key's delta_g1 after this contribution
 * @param transcript the hash of the circuit's hash, all earlier records, and the proof's S and xS
 */
@SuppressWarnings("ArrayRecordComponent") // Records are never compared.
public record ZkeyContribution(Point delta, SecretProof proof, byte[] transcript, Label label)
    implements History.Entry {
  /** Reads a key's records, and checks that their points lie in their groups. */
  public static History<ZkeyContribution> history(Zkey key) {
    return History.read(
        key.container(), Zkey.CONTRIBUTIONS, Hash.BYTES, key.curve(), ZkeyContribution::read);
  }

  /** The hash of the circuit's initial key, with which the history starts. */
  public static byte[] circuitHash(History<ZkeyContribution> history) {
    return history.file().read(history.section().offset(), Hash.BYTES).array();
  }

  /** The bytes that go into the record's hash and into later transcripts: all but its label. */
  public byte[] hashed() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    points().forEach(point -> bytes.writeBytes(HashedForm.UNCOMPRESSED.of(point)));
    bytes.writeBytes(transcript);
    return bytes.toByteArray();
  }

  @Override
  public byte[] hash() {
    return new Hash().add(hashed()).finish();
  }

  /** The section of the history, with this record at its end. */
  public List<Segment> appendedTo(History<ZkeyContribution> history) {
    return history.plus(points(), List.of(transcript), label);
  }

  private List<Point> points() {
    return List.of(delta, proof.s(), proof.sx(), proof.qx());
  }

  private static ZkeyContribution read(ContributionReader reader) {
    Curve curve = reader.curve();
    Point delta = reader.point(curve.g1(), "delta_g1");
    SecretProof proof =
        new SecretProof(
            reader.point(curve.g1(), "S"),
            reader.point(curve.g1(), "xS"),
            reader.point(curve.g2(), "xQ"));
    return new ZkeyContribution(delta, proof, reader.take(Hash.BYTES), Label.read(reader));
  }
}
