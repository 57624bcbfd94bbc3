package dev.zkspark.formats;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.protocol.SecretProof;
import dev.zkspark.storage.output.Segment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * One record in the history of a .ptau file, as in snarkjs's src/powersoftau_utils.js.
 *
 * @param points the ceremony's {@link #POINTS} after this contribution
 * @param key a proof for each of {@link #SECRETS}
 * @param state of the response hash, once it has taken the challenge and the compressed lists
 * @param nextChallenge the hash of the response hash and the uncompressed lists
 */
@SuppressWarnings("ArrayRecordComponent") // Records are never compared.
public record PtauContribution(
    List<Point> points, List<SecretProof> key, byte[] state, byte[] nextChallenge, Label label)
    implements History.Entry {
  /** The names of a contribution's secrets. */
  public static final List<String> SECRETS = List.of("tau", "alpha", "beta");

  /** The names of the points that a record repeats, one from each list. */
  public static final List<String> POINTS =
      List.of("tau_g1", "tau_g2", "alpha_g1", "beta_g1", "beta_g2");

  /** Reads a file's records, and checks that their points lie in their groups. */
  public static History<PtauContribution> history(Ptau ptau) {
    Curve curve = ptau.powers().curve();
    return History.read(ptau.container(), Ptau.CONTRIBUTIONS, 0, curve, PtauContribution::read);
  }

  /** The {@link #POINTS} of a ceremony to which nobody has contributed. */
  public static List<Point> generators(Curve curve) {
    return POINTS.stream().map(name -> Point.generator(groupOf(curve, name))).toList();
  }

  /** Which of {@link #SECRETS} multiplies this one of {@link #POINTS}. */
  public static int secretOf(int point) {
    return SECRETS.indexOf(POINTS.get(point).replaceFirst("_g.", ""));
  }

  /** The response hash, by which a contributor knows the contribution. */
  @Override
  public byte[] hash() {
    return responseHash(state, key);
  }

  /** Finishes a response hash from its state. */
  public static byte[] responseHash(byte[] state, List<SecretProof> key) {
    ResumableHash hash = ResumableHash.resume(state).orElseThrow();
    pointsOf(key).forEach(point -> hash.add(HashedForm.UNCOMPRESSED.of(point)));
    return hash.finish();
  }

  /** The section of the history, with this record at its end. */
  public List<Segment> appendedTo(History<PtauContribution> history) {
    List<Point> all = Stream.concat(points.stream(), pointsOf(key)).toList();
    return history.plus(all, List.of(state, nextChallenge), label);
  }

  private static PtauContribution read(ContributionReader reader) {
    Curve curve = reader.curve();
    List<Point> points = new ArrayList<>();
    POINTS.forEach(name -> points.add(reader.point(groupOf(curve, name), name)));
    Deque<Point> inG1 = new ArrayDeque<>();
    for (String secret : SECRETS) {
      inG1.add(reader.point(curve.g1(), "S of " + secret));
      inG1.add(reader.point(curve.g1(), "xS of " + secret));
    }
    List<SecretProof> key = new ArrayList<>();
    for (String secret : SECRETS) {
      Point qx = reader.point(curve.g2(), "xQ of " + secret);
      key.add(new SecretProof(inG1.remove(), inG1.remove(), qx));
    }
    byte[] state = reader.take(ResumableHash.STATE_BYTES);
    reader.require(ResumableHash.resume(state).isPresent(), "has an impossible hash state");
    return new PtauContribution(points, key, state, reader.take(Hash.BYTES), Label.read(reader));
  }

  private static Stream<Point> pointsOf(List<SecretProof> key) {
    return Stream.concat(
        key.stream().flatMap(proof -> Stream.of(proof.s(), proof.sx())),
        key.stream().map(SecretProof::qx));
  }

  private static Group groupOf(Curve curve, String name) {
    return KeyPoints.isInG2(name) ? curve.g2() : curve.g1();
  }
}
