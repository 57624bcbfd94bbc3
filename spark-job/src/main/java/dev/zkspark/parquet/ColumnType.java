package dev.zkspark.parquet;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.zkspark.storage.UnreadableException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * The name and type of a top-level column, however nested, exactly as a footer gives them.
 *
 * @param elements its part of the schema: a tree, listed depth first
 */
public record ColumnType(List<SchemaElement> elements) implements Serializable {
  private static final int DEEPEST = 100;

  /** A column without nulls. */
  public static ColumnType required(ParquetColumn column) {
    return new ColumnType(List.of(column.toElement()));
  }

  /** A column that may hold nulls. */
  public static ColumnType optional(ParquetColumn column) {
    return new ColumnType(List.of(column.toElement().setRepetition_type(OPTIONAL)));
  }

  /** A column of 64-bit integers, as pandas would have stored it. */
  public static ColumnType optionalLong(String name) {
    return new ColumnType(
        List.of(new SchemaElement(name).setType(Type.INT64).setRepetition_type(OPTIONAL)));
  }

  /** A column of lists of byte strings of one length, for {@link Value#list}. */
  public static ColumnType list(String name, int width) {
    return new ColumnType(
        List.of(
            new SchemaElement(name)
                .setRepetition_type(REQUIRED)
                .setNum_children(1)
                .setConverted_type(ConvertedType.LIST)
                .setLogicalType(LogicalType.LIST(new ListType())),
            new SchemaElement("list").setRepetition_type(REPEATED).setNum_children(1),
            ParquetColumn.binary("element", width).toElement()));
  }

  /** As {@link #list}, but any element may be null, and so may a whole list: {@link Value#NULL}. */
  public static ColumnType sparseList(String name, int width) {
    ColumnType type = list(name, width);
    type.elements.get(0).setRepetition_type(OPTIONAL);
    type.elements.get(2).setRepetition_type(OPTIONAL);
    return type;
  }

  /** A copy without the logical types that are too new for Spark's Parquet library to write. */
  ColumnType writable() {
    List<SchemaElement> copies = elements.stream().map(SchemaElement::deepCopy).toList();
    for (SchemaElement element : copies) {
      if (element.isSetLogicalType() && !isKnown(element.getLogicalType())) {
        element.unsetLogicalType();
      }
    }
    return new ColumnType(copies);
  }

  private static boolean isKnown(LogicalType type) {
    return type.isSet()
        && (!type.isSetTIME() || type.getTIME().getUnit().isSet())
        && (!type.isSetTIMESTAMP() || type.getTIMESTAMP().getUnit().isSet());
  }

  /** The column's name, as the file spells it. */
  public String name() {
    return elements.get(0).getName();
  }

  /** The column as jobs see it: the kind and width of its values. */
  public ParquetColumn field() {
    return ParquetColumn.of(elements.get(0));
  }

  int countLeaves() {
    return (int) elements.stream().filter(ColumnType::isLeaf).count();
  }

  private static boolean isLeaf(SchemaElement node) {
    return node.isSetType() && node.getNum_children() == 0;
  }

  List<Leaf> leaves() {
    List<Leaf> leaves = new ArrayList<>();
    collect(elements.iterator(), List.of(), 0, 0, leaves);
    return leaves;
  }

  private static void collect(
      Iterator<SchemaElement> tree,
      List<String> parents,
      int repeatedParents,
      int optionalParents,
      List<Leaf> leaves) {
    if (parents.size() == DEEPEST) {
      throw new UnreadableException("a column is nested more than " + DEEPEST + " levels deep");
    }
    SchemaElement node = tree.next();
    UnreadableException.require(node.isSetRepetition_type(), "its schema is incomplete");
    List<String> path = Stream.concat(parents.stream(), Stream.of(node.getName())).toList();
    int repetition = repeatedParents + (node.getRepetition_type() == REPEATED ? 1 : 0);
    int definition = optionalParents + (node.getRepetition_type() == REQUIRED ? 0 : 1);
    if (isLeaf(node)) {
      leaves.add(new Leaf(path, node.getType(), Leaf.widthOf(node), repetition, definition));
    }
    for (int child = 0; child < node.getNum_children(); child++) {
      collect(tree, path, repetition, definition, leaves);
    }
  }
}
