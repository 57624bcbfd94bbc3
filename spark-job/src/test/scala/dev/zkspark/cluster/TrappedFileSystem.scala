package dev.zkspark.cluster

import java.io.{FilterOutputStream, OutputStream}
import java.net.URI
import org.apache.hadoop.fs.permission.FsPermission
import org.apache.hadoop.fs.{FSDataInputStream, FSInputStream, Path, RawLocalFileSystem}

/** Local files under a scheme of their own, whose reads, writes and renames pass the [[Trap]]. */
final class TrappedFileSystem extends RawLocalFileSystem {
  override def getUri: URI = URI.create(s"${TrappedFileSystem.Scheme}:///")

  override def open(path: Path, bufferSize: Int): FSDataInputStream = {
    val file = super.open(path, bufferSize)
    new FSDataInputStream(new FSInputStream {
      override def read(target: Array[Byte], offset: Int, length: Int): Int = {
        Trap.pass(Trap.Read)
        file.read(target, offset, length)
      }
      override def read(): Int = file.read()
      override def seek(position: Long): Unit = file.seek(position)
      override def getPos: Long = file.getPos
      override def seekToNewSource(position: Long): Boolean = false
      override def close(): Unit = file.close()
    })
  }

  /** A fault leaves half of what was being written. */
  override protected def createOutputStreamWithMode(
      path: Path,
      append: Boolean,
      permission: FsPermission
  ): OutputStream =
    new FilterOutputStream(super.createOutputStreamWithMode(path, append, permission)) {
      override def write(bytes: Array[Byte], offset: Int, length: Int): Unit = {
        out.write(bytes, offset, length / 2)
        Trap.pass(Trap.Write)
        out.write(bytes, offset + length / 2, length - length / 2)
      }
    }

  override def rename(from: Path, to: Path): Boolean = {
    Trap.pass(Trap.Rename)
    super.rename(from, to)
  }
}

private[cluster] object TrappedFileSystem {
  val Scheme = "trapped"
}
