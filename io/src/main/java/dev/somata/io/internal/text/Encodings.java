package dev.somata.io.internal.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.MetadataCharsetDetector;
import org.apache.tika.detect.icu4j.Icu4jEncodingDetector;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.ml.junkdetect.JunkFilterEncodingDetector;
import org.apache.tika.parser.ParseContext;

/** Apache Tika's choice of an encoding, and its settings. */
public final class Encodings {
    /** The bytes that it judges by. */
    public static final int SAMPLE = 1 << 16;

    /** All that ICU can report but UTF-8. Without them it answers only for UTF-8, of which ASCII is a part. */
    private static final List<String> OTHERS = List.of("""
            UTF-16BE UTF-16LE UTF-32BE UTF-32LE Shift_JIS ISO-2022-JP ISO-2022-CN ISO-2022-KR GB18030 EUC-JP EUC-KR Big5 \
            ISO-8859-1 ISO-8859-2 ISO-8859-5 ISO-8859-6 ISO-8859-7 ISO-8859-8 ISO-8859-8-I ISO-8859-9 KOI8-R \
            windows-1250 windows-1251 windows-1252 windows-1253 windows-1254 windows-1255 windows-1256 \
            IBM420 IBM424 IBM500 IBM866""".split(" "));

    /** Tika takes the first answer. The last detector is built only when asked, because that takes a quarter of a second. */
    private static final EncodingDetector DETECTOR = new CompositeEncodingDetector(List.of(
            new BOMDetector(),
            icu(OTHERS),
            (bytes, declared, context) -> CodePages.DETECTOR.detect(bytes, declared, context)));

    private Encodings() {}

    public static Charset detect(byte[] sample) throws IOException {
        // A table has few words to go by, so Excel's Western code page is put forward as the one to beat.
        Metadata declared = new Metadata();
        declared.set("Content-Type", "text/csv; charset=windows-1252");
        // Given an array, Tika would first load its table of file types, which takes longer than a small job.
        try (TikaInputStream bytes = TikaInputStream.get(new ByteArrayInputStream(sample))) {
            return DETECTOR.detect(bytes, declared, new ParseContext()).get(0).getDecodeAs();
        }
    }

    private static EncodingDetector icu(List<String> ignored) {
        Icu4jEncodingDetector.Config options = new Icu4jEncodingDetector.Config();
        options.setMarkLimit(SAMPLE);
        options.setIgnoreCharsets(ignored);
        return new Icu4jEncodingDetector(options);
    }

    private static final class CodePages {
        /** The last judges what the two before it propose. */
        static final EncodingDetector DETECTOR = new CompositeEncodingDetector(
                List.of(new MetadataCharsetDetector(), icu(List.of()), new JunkFilterEncodingDetector()));
    }
}
