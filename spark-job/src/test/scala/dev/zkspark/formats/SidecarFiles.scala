package dev.zkspark.formats

import java.io.ByteArrayOutputStream
import java.nio.charset.StandardCharsets.UTF_8
import java.util.HexFormat
import java.util.zip.GZIPOutputStream

import scala.util.{Random, Using}

/** Writes sidecars as the consensus specification and the beacon API lay them out. */
object SidecarFiles {
  def hex(bytes: Array[Byte]): String = HexFormat.of.formatHex(bytes)

  def gzip(bytes: Array[Byte]): Array[Byte] = {
    val packed = new ByteArrayOutputStream
    Using.resource(new GZIPOutputStream(packed))(_.write(bytes))
    packed.toByteArray
  }

  def number(value: Long, size: Int): Array[Byte] =
    Array.tabulate(size)(i => (value >> 8 * i).toByte)

  private def filled(size: Int, byte: Int) = Array.fill(size)(byte.toByte)
  private def noise(size: Int, seed: Any*) = new Random(seed.hashCode).nextBytes(size)
  private def quoted(bytes: Array[Byte]) = s""""0x${hex(bytes)}""""
  private def array(values: Seq[Array[Byte]]) = values.map(quoted).mkString("[", ",", "]")

  sealed trait Entry {
    def json: String
    def ssz: Array[Byte]
  }

  /** A block, whose contents follow from its header. They are noise: no proof would verify. */
  final case class Block(slot: Long, proposer: Long = 6, blobs: Int = 2) {
    def blob(index: Int): Array[Byte] = noise(131072, slot, index)
    def commitment(index: Int): Array[Byte] = noise(48, slot, proposer, index)
    def proof(index: Int, column: Int = -1): Array[Byte] = noise(48, slot, proposer, index, column)
    def cell(index: Int, column: Int): Array[Byte] = noise(2048, column, index, proposer, slot)

    def headerJson: String =
      s""""signed_block_header":{"message":{"slot":"$slot","proposer_index":"$proposer",""" +
        s""""parent_root":${quoted(filled(32, 1))},"state_root":${quoted(filled(32, 2))},""" +
        s""""body_root":${quoted(filled(32, 3))}},"signature":${quoted(filled(96, 4))}}"""

    def headerSsz: Array[Byte] =
      number(slot, 8) ++ number(proposer, 8) ++ (1 to 3).flatMap(filled(32, _)) ++ filled(96, 4)
  }

  final case class Bare(block: Block, index: Int) extends Entry {
    def json: String = quoted(ssz)
    def ssz: Array[Byte] = block.blob(index)
  }

  final case class Deneb(block: Block, index: Int) extends Entry {
    def json: String =
      s"""{"index":"$index","blob":${quoted(block.blob(index))},""" +
        s""""kzg_commitment":${quoted(block.commitment(index))},""" +
        s""""kzg_proof":${quoted(block.proof(index))},${block.headerJson},""" +
        s""""kzg_commitment_inclusion_proof":${array(Seq.fill(17)(filled(32, 5)))}}"""

    def ssz: Array[Byte] =
      number(index, 8) ++ block.blob(index) ++ block.commitment(index) ++ block.proof(index) ++
        block.headerSsz ++ filled(17 * 32, 5)
  }

  sealed abstract class Column(block: Block, index: Int) extends Entry {
    protected val cells = (0 until block.blobs).map(block.cell(_, index))
    protected val proofs = (0 until block.blobs).map(block.proof(_, index))
    protected def start = s"""{"index":"$index","column":${array(cells)},"kzg_proofs":${array(
        proofs
      )}"""

    protected def container(lists: Seq[Seq[Array[Byte]]], rest: Array[Byte]): Array[Byte] = {
      val bodies = lists.map(Array.concat(_: _*))
      number(index, 8) ++ offsets(8 + 4 * lists.size + rest.length, bodies) ++ rest ++
        Array.concat(bodies: _*)
    }
  }

  final case class Fulu(block: Block, index: Int) extends Column(block, index) {
    private val commitments = (0 until block.blobs).map(block.commitment)

    def json: String =
      s"""$start,"kzg_commitments":${array(commitments)},${block.headerJson},""" +
        s""""kzg_commitments_inclusion_proof":${array(Seq.fill(4)(filled(32, 5)))}}"""

    def ssz: Array[Byte] =
      container(Seq(cells, commitments, proofs), block.headerSsz ++ filled(4 * 32, 5))
  }

  final case class Gloas(block: Block, index: Int) extends Column(block, index) {
    private val root = filled(32, block.proposer.toInt)
    def json: String = s"""$start,"slot":"${block.slot}","beacon_block_root":${quoted(root)}}"""
    def ssz: Array[Byte] = container(Seq(cells, proofs), number(block.slot, 8) ++ root)
  }

  private def offsets(first: Int, bodies: Seq[Array[Byte]]) =
    bodies.scanLeft(first)(_ + _.length).init.flatMap(number(_, 4)).toArray

  def text(content: String): Array[Byte] = content.getBytes(UTF_8)

  def reply(entries: Entry*): String =
    entries.map(_.json).mkString("""{"version":"x","data":[""", ",", """],"finalized":true}""")

  def archived(entries: Entry*): String =
    s"""{"header":{"beacon_block_hash":${quoted(filled(32, 9))}},""" +
      entries.map(_.json).mkString(""""blob_sidecars":{"data":[""", ",", "]}}")

  /** A list has offsets only if its elements vary in size. */
  def sszList(entries: Entry*): Array[Byte] = {
    val bodies = entries.map(_.ssz)
    val varying = entries.exists(_.isInstanceOf[Column])
    Array.concat((if (varying) offsets(4 * bodies.size, bodies) +: bodies else bodies): _*)
  }
}
