package dev.zkspark.selftest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.PointVector;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.Vector;
import dev.zkspark.cpu.CpuBackend;
import dev.zkspark.curve.Curve;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Execution(ExecutionMode.CONCURRENT)
class SelfTestTest {
  /** Each check notices if the back end drops one kind of call. */
  @ParameterizedTest
  @CsvSource({
    "BLS12_381, submit|append, msm_g1 batch_g1 subgroup_g1 fft_g1 matrix_g1 msm_g2 batch_g2"
        + " subgroup_g2 fft_g2 matrix_g2 fft matrix kzg fk20",
    "BLS12_381, transform, fft_g1 fft_g2 fft fk20",
    "BLS12_381, msm, fk20",
    "BN254, submit|append, msm_g1 batch_g1 fft_g1 matrix_g1 msm_g2 batch_g2 subgroup_g2 fft_g2"
        + " matrix_g2 fft matrix kzg fk20",
    "BN254, multiplyBy, matrix_g1 matrix_g2",
    "BN254, transform, fft_g1 fft_g2 fft fk20",
    "BN254, msm, fk20"
  })
  void noticesFaults(Curve curve, String dropped, String failing) {
    Backend faulty = new Dropping(dropped, new CpuBackend()).as(Backend.class);
    Map<String, Boolean> passed = SelfTest.run(faulty, curve);
    passed.values().removeIf(Boolean::booleanValue);
    assertEquals(failing, String.join(" ", passed.keySet()));
  }

  /** Stands before a back end, its sessions and their vectors, and ignores the matching methods. */
  private record Dropping(String dropped, Object real) implements InvocationHandler {
    <T> T as(Class<T> type) {
      return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this));
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
      if (method.getName().matches(dropped)) {
        return null;
      }
      try {
        Object result =
            method.invoke(
                real,
                arguments == null ? null : Stream.of(arguments).map(Dropping::unwrap).toArray());
        Dropping next = new Dropping(dropped, result);
        if (result instanceof Vector) {
          return result instanceof PointVector
              ? next.as(PointVector.class)
              : next.as(ScalarVector.class);
        }
        return method.getName().startsWith("open") ? next.as(method.getReturnType()) : result;
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }

    private static Object unwrap(Object argument) {
      return argument instanceof Proxy
          ? ((Dropping) Proxy.getInvocationHandler(argument)).real()
          : argument;
    }
  }
}
