package dev.zkspark.cluster

import java.io.IOException
import java.nio.file.{Files, NoSuchFileException, Path, Paths, StandardCopyOption}
import java.util.UUID
import org.apache.commons.lang3.SerializationUtils
import org.apache.spark.TaskContext
import scala.collection.mutable

/**
 * A fault that happens once, in the first JVM to see an event for the `nth` time. It waits in a
 * file, which only one process can delete.
 */
private[cluster] final case class Trap(
    event: Trap.Event,
    nth: Int,
    effect: Trap.Effect,
    id: UUID = UUID.randomUUID
)

private[cluster] object Trap {
  sealed trait Event

  /** A task reads from a [[TrappedFileSystem]]. */
  case object Read extends Event

  /** A task has written to one. */
  case object Write extends Event

  /** The driver renames a file of one. */
  case object Rename extends Event

  /** A task has read one shuffle and written the next. */
  case object Exchange extends Event

  /** A task's result holds a point. */
  case object Result extends Event

  sealed abstract class Effect(val happen: () => Unit) extends Serializable

  /** As by SIGKILL: no handler or shutdown hook runs. */
  case object Kill extends Effect(() => Runtime.getRuntime.halt(KilledStatus))

  case object Fail extends Effect(() => throw new IOException("a passing failure"))

  /** Until Spark ends the task. */
  case object Stall extends Effect(() => Thread.sleep(Long.MaxValue))

  /** What the damage is, is up to the place of the event. */
  case object Damage extends Effect(() => ())

  val KilledStatus = 137

  /** The system property that tells an application's JVMs where its trap is. */
  val Folder = "zkspark.trap"

  private val sightings = mutable.Map.empty[Trap, Int].withDefaultValue(0)

  def set(folder: Path, trap: Trap): Unit = {
    val draft = Files.write(folder.resolve("draft"), SerializationUtils.serialize(trap))
    Files.move(draft, file(folder), StandardCopyOption.ATOMIC_MOVE)
  }

  /** Whether there still was a trap. */
  def remove(folder: Path): Boolean = Files.deleteIfExists(file(folder))

  /** Reports an event, and says whether it sprang the trap. A task's later attempts are spared. */
  def pass(event: Event): Boolean = {
    val folder = Paths.get(sys.props(Folder))
    val exposed =
      Option(TaskContext.get()).fold(event != Read && event != Write)(_.attemptNumber() == 0)
    val sprung = read(folder).filter(trap =>
      exposed && trap.event == event && sight(trap) == trap.nth && remove(folder)
    )
    sprung.foreach(_.effect.happen())
    sprung.nonEmpty
  }

  private def sight(trap: Trap): Int = synchronized {
    sightings(trap) += 1
    sightings(trap)
  }

  private def read(folder: Path): Option[Trap] =
    try Some(SerializationUtils.deserialize[Trap](Files.readAllBytes(file(folder))))
    catch { case _: NoSuchFileException => None }

  private def file(folder: Path) = folder.resolve("trap")
}
