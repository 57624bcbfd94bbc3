package dev.zkspark.testing

import dev.zkspark.compute.{Backend, BatchSession, PointVector, ScalarVector, VectorSession}
import dev.zkspark.cpu.CpuBackend
import java.lang.reflect.{InvocationHandler, InvocationTargetException, Method, Proxy}

/** A CPU back end whose every call, on its sessions and vectors too, goes through a function. */
object Intercepted {

  /** A call that has yet to be made. */
  final case class Call(name: String, arguments: Seq[AnyRef], makeWith: Seq[AnyRef] => AnyRef) {
    def make(): AnyRef = makeWith(arguments)
  }

  private val kinds = Seq[Class[_]](
    classOf[Backend],
    classOf[BatchSession],
    classOf[VectorSession],
    classOf[ScalarVector],
    classOf[PointVector]
  )

  def apply(around: Call => AnyRef): Backend = wrap(new CpuBackend, around).asInstanceOf[Backend]

  private def wrap(real: AnyRef, around: Call => AnyRef): AnyRef =
    kinds.find(_.isInstance(real)).fold(real) { kind =>
      Proxy.newProxyInstance(kind.getClassLoader, Array(kind), new Handler(real, around))
    }

  /** A back end takes only its own vectors as arguments. */
  private def unwrap(value: AnyRef): AnyRef =
    if (value != null && Proxy.isProxyClass(value.getClass)) {
      Proxy.getInvocationHandler(value).asInstanceOf[Handler].real
    } else value

  private final class Handler(val real: AnyRef, around: Call => AnyRef) extends InvocationHandler {
    override def invoke(proxy: AnyRef, method: Method, arguments: Array[AnyRef]): AnyRef = {
      def make(actual: Seq[AnyRef]) =
        try wrap(method.invoke(real, actual.map(unwrap): _*), around)
        catch { case thrown: InvocationTargetException => throw thrown.getCause }
      around(Call(method.getName, Option(arguments).toSeq.flatten, make))
    }
  }
}
