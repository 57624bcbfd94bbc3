package dev.zkspark.cuda;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.contract.ArithmeticProbe;
import dev.zkspark.contract.CurveOp;
import dev.zkspark.contract.FieldKind;
import dev.zkspark.contract.FieldOp;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Runs single operations on the card, through the kernels of probe.cu. */
public final class CudaProbe implements ArithmeticProbe {
  private static final Pattern KERNEL = Pattern.compile("ZK_KERNEL(?:_WITH\\(.*?\\))?\\s+(\\w+)");

  private final CudaBackend backend;

  public CudaProbe(CudaBackend backend) {
    this.backend = backend;
  }

  @Override
  public List<byte[]> field(FieldKind kind, FieldOp op, List<byte[]> rows) {
    return run(kind.curve(), "probe" + kind.symbol(), op, rows, kind.bytes());
  }

  @Override
  public List<byte[]> curve(Group group, CurveOp op, List<byte[]> rows) {
    return run(group.curve(), "probe" + group, op, rows, (int) Sizes.jacobian(group));
  }

  /** The first 32 bytes of each of the ChaCha20 blocks behind the subgroup check's digits. */
  public byte[] keyStream(Curve curve, byte[] key, int blocks) {
    ByteBuffer byWord = ByteBuffer.allocate(blocks * ScalarLayout.BYTES);
    int words = ScalarLayout.BYTES / Integer.BYTES;
    try (Workspace workspace = backend.newWorkspace(curve)) {
      Digits digits = workspace.allocate(arena -> Digits.allocate(arena, blocks));
      Kernel draw = workspace.card().kernel(curve, "drawScalars");
      workspace.compute().launch(draw, blocks, blocks, key, words, digits.words(), digits.stride());
      workspace.compute().download(digits.words(), byWord.array());
    }
    ByteBuffer byBlock = ByteBuffer.allocate(byWord.capacity());
    for (int i = 0; i < blocks * words; i++) {
      byBlock.putInt(byWord.asIntBuffer().get(i % words * blocks + i / words));
    }
    return byBlock.array();
  }

  public Set<List<String>> kernelsUsed() {
    return backend.card().kernelsUsed();
  }

  /** The module and name of every kernel, from the sources that the build puts among the tests. */
  public static Set<List<String>> kernelsInSources(Curve curve) throws IOException {
    Set<List<String>> kernels = new HashSet<>();
    for (String module : List.of("g1", "g2", "scalars", "transforms")) {
      String text = source(module + ".cu");
      text += text.contains("group_kernels.cuh") ? source("group_kernels.cuh") : "";
      String name = moduleOf(curve, module);
      KERNEL.matcher(text).results().forEach(found -> kernels.add(List.of(name, found.group(1))));
    }
    if (!curve.g1().hasCofactor()) {
      // Both groups have the same kernels, but this one has no subgroup to check.
      kernels.remove(List.of(moduleOf(curve, "g1"), "checkPoints"));
      kernels.remove(List.of(moduleOf(curve, "g1"), "checkBuckets"));
    }
    if (!PairRounds.areFaster(curve.g1())) {
      kernels.remove(List.of(moduleOf(curve, "g1"), "addPairs"));
    }
    return kernels;
  }

  private static String moduleOf(Curve curve, String source) {
    return curve.name().toLowerCase(Locale.ROOT) + "-" + source;
  }

  private static String source(String name) throws IOException {
    try (InputStream file = CudaProbe.class.getResourceAsStream("/" + name)) {
      return new String(file.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private List<byte[]> run(
      Curve curve, String kernel, Enum<?> op, List<byte[]> rows, int resultBytes) {
    int inputBytes = rows.size() * rows.get(0).length;
    byte[] output = new byte[rows.size() * resultBytes];
    try (Workspace workspace = backend.newWorkspace(curve)) {
      ByteBuffer input = workspace.allocatePinned(inputBytes).duplicate();
      rows.forEach(input::put);
      Address operands = workspace.allocate(arena -> arena.take(inputBytes + output.length));
      Address results = operands.plus(inputBytes);
      Stream stream = workspace.compute();
      stream.upload(input, inputBytes, operands);
      stream.launch(
          workspace.card().kernel(curve, "probe", kernel),
          rows.size(),
          rows.size(),
          op.ordinal(),
          operands,
          results);
      stream.download(results, output);
    }
    List<byte[]> results = new ArrayList<>();
    for (int start = 0; start < output.length; start += resultBytes) {
      results.add(Arrays.copyOfRange(output, start, start + resultBytes));
    }
    return results;
  }
}
