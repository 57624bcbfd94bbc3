package dev.zkspark.table;

import dev.zkspark.table.ParquetParts.Page;
import dev.zkspark.testing.Damage;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongConsumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.apache.parquet.format.FileMetaData;
import shaded.parquet.org.apache.thrift.TBase;

/**
 * Damage to one part of a Parquet file.
 *
 * @param choice of the page, and of the field
 */
record ParquetDamage(Target target, int choice, Damage damage) {
  /** A field gets another value in a sound encoding. Bytes are damaged blindly. */
  enum Target {
    BODY,
    HEADER_FIELD,
    HEADER_BYTES,
    /** A page and its chunk agree on a false size. */
    SIZES,
    SCHEMA_FIELD,
    FOOTER_FIELD,
    FOOTER_BYTES,
    FILE_BYTES
  }

  static Arbitrary<ParquetDamage> to(Target... targets) {
    return Combinators.combine(
            Arbitraries.of(targets), Arbitraries.randomValue(Random::nextInt), Damage.any())
        .as(ParquetDamage::new);
  }

  void apply(ParquetParts file) {
    Random random = new Random(choice);
    Page page = pick(file.pages(), random);
    switch (target) {
      case BODY -> page.changeBody(damage::to);
      case HEADER_FIELD -> changeField(page.header, random);
      case HEADER_BYTES -> page.onHeaderBytes = damage::to;
      case SIZES -> {
        page.header.setUncompressed_page_size((int) damage.number());
        file.onFooter = file.onFooter.andThen(ParquetDamage::allowAnySize);
      }
      case SCHEMA_FIELD ->
          file.onFooter = file.onFooter.andThen(footer -> changeField(footer.getSchema(), random));
      case FOOTER_FIELD ->
          file.onFooter = file.onFooter.andThen(footer -> changeField(footer, random));
      case FOOTER_BYTES -> file.onFooterBytes = damage::to;
      case FILE_BYTES -> file.onFileBytes = damage::to;
    }
  }

  static void allowAnySize(FileMetaData footer) {
    ParquetParts.columns(footer).forEach(c -> c.setTotal_uncompressed_size(Long.MAX_VALUE));
  }

  private void changeField(Object root, Random random) {
    List<LongConsumer> setters = new ArrayList<>();
    collect(root, setters);
    pick(setters, random).accept(damage.number());
  }

  /** Thrift's structures keep their numbers, flags and constants in public fields. */
  private static void collect(Object node, List<LongConsumer> setters) {
    if (node instanceof List<?> list) {
      list.forEach(element -> collect(element, setters));
    } else if (node instanceof TBase<?, ?>) {
      for (Field field : node.getClass().getFields()) {
        if (field.getType().isPrimitive() || field.getType().isEnum()) {
          setters.add(number -> set(node, field, number));
        } else if (!Modifier.isStatic(field.getModifiers())) {
          collect(get(node, field), setters);
        }
      }
    }
  }

  private static Object get(Object node, Field field) {
    try {
      return field.get(node);
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  private static void set(Object node, Field field, long number) {
    Object[] constants = field.getType().getEnumConstants();
    Object value =
        switch (field.getType().getName()) {
          case "boolean" -> (Object) (number % 2 == 0);
          case "short" -> (Object) (short) number;
          case "int" -> (Object) (int) number;
          case "long" -> (Object) number;
          default -> constants[Math.floorMod(number, constants.length)];
        };
    String name = Character.toUpperCase(field.getName().charAt(0)) + field.getName().substring(1);
    try {
      // Unlike an assignment, this marks an optional field as present.
      node.getClass().getMethod("set" + name, field.getType()).invoke(node, value);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  private static <T> T pick(List<T> list, Random random) {
    return list.get(random.nextInt(list.size()));
  }
}
