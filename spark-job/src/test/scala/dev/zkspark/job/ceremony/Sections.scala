package dev.zkspark.job.ceremony

import dev.zkspark.compute.PointLayout.MONTGOMERY
import dev.zkspark.compute.{PointDecoder, PointEncoder}
import dev.zkspark.curve.{Affine, Group, GroupLaw}
import dev.zkspark.formats.Layouts
import java.math.BigInteger
import java.nio.file.{Files, Path}
import java.nio.{ByteBuffer, ByteOrder}

/** A file of snarkjs, section by section, for tampering with. Offsets count from a body's start. */
final case class Sections(magic: String, bodies: Seq[(Int, Array[Byte])]) {
  def apply(id: Int): Array[Byte] = bodies.find(_._1 == id).get._2

  def bytes: Array[Byte] = Layouts.container(magic, 1, bodies)

  def updated(id: Int)(change: Array[Byte] => Array[Byte]): Sections =
    copy(bodies = bodies.map { case (i, body) => i -> (if (i == id) change(body) else body) })

  /** A negative offset counts from the body's end. */
  def patched(id: Int, offset: Int, patch: Array[Byte]): Sections =
    updated(id)(body => body.patch(Math.floorMod(offset, body.length), patch, patch.length))

  def flipped(id: Int, offset: Int): Sections =
    patched(id, offset, Array((this(id)(Math.floorMod(offset, this(id).length)) ^ 1).toByte))

  /** Replaces a point by another of its group. */
  def doubled(id: Int, offset: Int, group: Group): Sections = {
    val bytes = this(id).slice(offset, offset + MONTGOMERY.bytes(group))
    val point = PointDecoder.checked(group, MONTGOMERY, bytes)
    patched(id, offset, PointEncoder.encode(point.twice, MONTGOMERY))
  }

  /** Swaps a row and the next. */
  def swapped(id: Int, row: Int, group: Group): Sections = {
    val width = MONTGOMERY.bytes(group)
    val (first, second) = this(id).slice(row * width, (row + 2) * width).splitAt(width)
    patched(id, row * width, second ++ first)
  }
}

object Sections {
  def read(file: Path): Sections = {
    val bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN)
    bytes.position(12)
    val bodies = Seq.fill(bytes.getInt(8)) {
      val (id, body) = (bytes.getInt(), new Array[Byte](bytes.getLong().toInt))
      bytes.get(body)
      id -> body
    }
    Sections(new String(bytes.array.take(4), "US-ASCII"), bodies)
  }

  /** The point of BN254's twist at x = 1, which is not in G2. */
  lazy val outsider: Array[Byte] = {
    val law = new GroupLaw(Group.BN254_G2)
    val point = new Affine(law.field)
    law.field.constant(BigInteger.ONE).copyToArray(point.x)
    require(law.recoverY(point, true))
    PointEncoder.encode(law, point, MONTGOMERY)
  }
}
