# The image for conf/kubernetes.properties. Build the jar first, on a machine with nvcc:
#
#   mvn -Prelease -DskipTests package
#   docker build --tag IMAGE .
#
# In a release's folder, which has the jar, add --build-arg JAR=zkspark.jar instead.
# The base should have the Spark version that you submit with.
ARG SPARK_IMAGE=apache/spark:4.0.1-scala2.13-java17-ubuntu
FROM ${SPARK_IMAGE}

# The kernels are in the jar, so the image needs no CUDA toolkit. NVIDIA's container runtime adds the
# node's libcuda.so.1 (compute) and nvidia-smi (utility).
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility

# GKE mounts the driver here instead, and leaves it to the image to look.
ENV PATH=${PATH}:/usr/local/nvidia/bin
ENV LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+${LD_LIBRARY_PATH}:}/usr/local/nvidia/lib64

ARG JAR=spark-job/target/zkspark.jar
COPY conf/discover-gpus.sh ${JAR} /opt/zkspark/
