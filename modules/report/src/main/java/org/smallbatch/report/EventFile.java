package org.smallbatch.report;

import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;

/** A TensorBoard event file of scalars: TFRecord frames, each round an Event of TensorFlow's event.proto. */
public final class EventFile {
    private static final int EVENT_WALL_TIME = 1;
    private static final int EVENT_STEP = 2;
    private static final int EVENT_FILE_VERSION = 3;
    private static final int EVENT_SUMMARY = 5;
    private static final int SUMMARY_VALUE = 1;
    private static final int VALUE_TAG = 1;
    private static final int VALUE_NUMBER = 2;
    private static final int CRC_MASK = 0xa282ead8;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    public EventFile() {
        frame(UnknownFieldSet.newBuilder()
                .addField(EVENT_FILE_VERSION, nested(ByteString.copyFromUtf8("brain.Event:2")))
                .build());
    }

    public void add(long step, double seconds, Map<String, Double> scalarsByTag) {
        var summary = UnknownFieldSet.newBuilder();
        scalarsByTag.forEach((tag, scalar) -> {
            UnknownFieldSet value = UnknownFieldSet.newBuilder()
                    .addField(VALUE_TAG, nested(ByteString.copyFromUtf8(tag)))
                    .addField(
                            VALUE_NUMBER,
                            Field.newBuilder()
                                    .addFixed32(Float.floatToIntBits(scalar.floatValue()))
                                    .build())
                    .build();
            summary.mergeLengthDelimitedField(SUMMARY_VALUE, value.toByteString());
        });
        frame(UnknownFieldSet.newBuilder()
                .addField(
                        EVENT_WALL_TIME,
                        Field.newBuilder()
                                .addFixed64(Double.doubleToLongBits(seconds))
                                .build())
                .addField(EVENT_STEP, Field.newBuilder().addVarint(step).build())
                .addField(EVENT_SUMMARY, nested(summary.build().toByteString()))
                .build());
    }

    public byte[] bytes() {
        return out.toByteArray();
    }

    private static Field nested(ByteString bytes) {
        return Field.newBuilder().addLengthDelimited(bytes).build();
    }

    private void frame(UnknownFieldSet event) {
        byte[] content = event.toByteArray();
        checked(littleEndian(Long.BYTES).putLong(content.length).array());
        checked(content);
    }

    private void checked(byte[] bytes) {
        int masked = Integer.rotateRight(Hashing.crc32c().hashBytes(bytes).asInt(), 15) + CRC_MASK;
        out.writeBytes(bytes);
        out.writeBytes(littleEndian(Integer.BYTES).putInt(masked).array());
    }

    private static ByteBuffer littleEndian(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
