package dev.zkspark.selftest;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.cpu.CpuBackend;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelfTestTest {
  /** Each check notices if the back end drops one kind of call. */
  @ParameterizedTest
  @CsvSource({
    "submit, msm_g1 batch_g1 subgroup_g1 fft_g1 msm_g2 batch_g2 subgroup_g2 fft_g2 fft kzg fk20",
    "transform, fft_g1 fft_g2 fft fk20",
    "multiply, fk20"
  })
  void noticesFaults(String dropped, String failing) {
    Map<String, Boolean> passed = SelfTest.run(dropping(dropped, Backend.class, new CpuBackend()));
    passed.values().removeIf(Boolean::booleanValue);
    assertEquals(failing, String.join(" ", passed.keySet()));
  }

  private static <T> T dropping(String dropped, Class<T> type, Object real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (method.getName().equals(dropped)) {
                return null;
              }
              try {
                Object result = method.invoke(real, arguments);
                return method.getName().startsWith("open")
                    ? dropping(dropped, method.getReturnType(), result)
                    : result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
