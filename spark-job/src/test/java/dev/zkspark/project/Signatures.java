package dev.zkspark.project;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Lists what a program can use of {@code dev.zkspark.api}, one fact to a line. */
public final class Signatures {
  private static final String PACKAGE = "dev.zkspark.api.";

  private final SortedSet<String> lines = new TreeSet<>();

  private Signatures() {}

  /** Prints the list for a folder of classes, which must be on the class path. */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    of(Path.of(args[0])).forEach(System.out::println);
  }

  public static SortedSet<String> of(Path classes) throws IOException, ClassNotFoundException {
    Signatures signatures = new Signatures();
    try (Stream<Path> files = Files.list(classes.resolve(PACKAGE.replace('.', '/')))) {
      for (Path file : files.toList()) {
        Class<?> type =
            Class.forName(PACKAGE + file.getFileName().toString().replace(".class", ""));
        if (isVisible(type)) {
          signatures.addType(type);
        }
      }
    }
    return signatures.lines;
  }

  /** A member of an interface is public, even where the interface is not. */
  private static boolean isVisible(Class<?> type) {
    return type == null
        || Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass());
  }

  private void addType(Class<?> type) {
    add(type, type.toGenericString().replace("sealed ", ""));
    add(type, "extends " + type.getGenericSuperclass());
    for (Type parent : type.getGenericInterfaces()) {
      add(type, "implements " + parent);
    }
    Stream.of(type.getConstructors()).forEach(each -> add(type, each.toGenericString()));
    Stream.of(type.getFields()).forEach(each -> add(type, each.toGenericString()));
    Stream.of(type.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isSynthetic())
        .forEach(method -> add(type, method.toGenericString().replace("synchronized ", "")));
  }

  private void add(Class<?> type, String fact) {
    String line = type.getName() + ": " + fact.replace(type.getName() + ".", "");
    lines.add(line.replace(PACKAGE, "").replace("java.lang.", "").replace("public ", ""));
  }
}
