package dev.zkspark.cuda;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.contract.ArithmeticProbe;
import dev.zkspark.contract.CurveOp;
import dev.zkspark.contract.FieldKind;
import dev.zkspark.contract.FieldOp;
import dev.zkspark.curve.Group;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs single operations on the card, through the kernels of probe.cu. */
public final class CudaProbe implements ArithmeticProbe {
  private final CudaBackend backend;

  public CudaProbe(CudaBackend backend) {
    this.backend = backend;
  }

  @Override
  public List<byte[]> field(FieldKind kind, FieldOp op, List<byte[]> rows) {
    return run("probe" + kind, op, rows, kind.bytes());
  }

  @Override
  public List<byte[]> curve(Group group, CurveOp op, List<byte[]> rows) {
    return run("probe" + group, op, rows, (int) Sizes.jacobian(group));
  }

  /** The first 32 bytes of each of the ChaCha20 blocks behind the subgroup check's digits. */
  public byte[] keyStream(byte[] key, int blocks) {
    ByteBuffer byWord = ByteBuffer.allocate(blocks * ScalarLayout.BYTES);
    int words = ScalarLayout.BYTES / Integer.BYTES;
    try (Workspace workspace = backend.newWorkspace()) {
      Digits digits = workspace.allocate(arena -> Digits.allocate(arena, blocks));
      Kernel draw = workspace.card().kernel("drawScalars");
      workspace.compute().launch(draw, blocks, blocks, key, words, digits.words(), digits.stride());
      workspace.compute().download(digits.words(), byWord.array());
    }
    ByteBuffer byBlock = ByteBuffer.allocate(byWord.capacity());
    for (int i = 0; i < blocks * words; i++) {
      byBlock.putInt(byWord.asIntBuffer().get(i % words * blocks + i / words));
    }
    return byBlock.array();
  }

  private List<byte[]> run(String kernel, Enum<?> op, List<byte[]> rows, int resultBytes) {
    int inputBytes = rows.size() * rows.get(0).length;
    byte[] output = new byte[rows.size() * resultBytes];
    try (Workspace workspace = backend.newWorkspace()) {
      ByteBuffer input = workspace.allocatePinned(inputBytes).duplicate();
      rows.forEach(input::put);
      Address operands = workspace.allocate(arena -> arena.take(inputBytes + output.length));
      Address results = operands.plus(inputBytes);
      Stream stream = workspace.compute();
      stream.upload(input, inputBytes, operands);
      stream.launch(
          workspace.card().kernel("probe", kernel),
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
