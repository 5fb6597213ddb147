/** Tables in and out, and other tools' formats. */
@SuppressWarnings({"requires-automatic"})
module dev.somata.io {
    requires transitive dev.somata.core;
    requires ch.randelshofer.fastdoubleparser;
    requires com.fasterxml.aalto;
    requires com.github.luben.zstd_jni;
    requires com.google.protobuf;
    requires de.siegmar.fastcsv;
    requires ejml.core;
    requires ejml.ddense;
    requires com.ning.compress.lzf; // jHDF needs it, and cannot say so without a descriptor.
    requires io.jhdf;
    requires java.sql; // Tika needs it, and cannot say so without a descriptor.
    requires java.xml;
    requires org.apache.commons.compress;
    requires org.apache.commons.io;
    requires org.apache.tika.core;
    requires org.apache.tika.detect.icu4j;
    requires org.apache.tika.ml.junkdetect;
    requires org.slf4j; // Tika needs it, and cannot say so without a descriptor.
    requires org.tribuo.util.onnx;
    requires parquet.format.structures;
    requires tools.jackson.core;

    exports dev.somata.io;
    exports dev.somata.io.codebook;
    exports dev.somata.io.onnx;
}
