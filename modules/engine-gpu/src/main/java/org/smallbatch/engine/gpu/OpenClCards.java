package org.smallbatch.engine.gpu;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** Looks for the devices of every OpenCL driver. */
final class OpenClCards {
    static final String DRIVER = "your card's driver (or pocl-opencl-icd, to try the engine on the processor)";

    private OpenClCards() {}

    static CardSearch search() {
        // JOCL's native code prints to the terminal when it finds no loader, so it is not asked to look.
        if (!SharedLibrary.OPENCL.isPresent()) {
            return new CardSearch.Absent();
        }
        try {
            Jocl.load();
        } catch (LinkageError e) {
            return new CardSearch.Unusable(
                    "an OpenCL loader, but cannot load JOCL's native library",
                    "set -Djava.io.tmpdir to a folder where programs may be written and run");
        }
        List<cl_platform_id> platforms = platforms();
        if (platforms.isEmpty()) {
            return new CardSearch.Unusable("an OpenCL loader with no OpenCL driver", "install " + DRIVER);
        }
        return sorted(platforms.stream().flatMap(OpenClCards::devicesOf).toList());
    }

    private static CardSearch sorted(List<OpenClCard> cards) {
        if (cards.isEmpty()) {
            return new CardSearch.Unusable("an OpenCL driver, but it sees no card", "install " + DRIVER);
        }
        List<Card> usable = cards.stream()
                .filter(OpenClCard::canRunKernel)
                .map(Card.class::cast)
                .toList();
        List<String> unfit = cards.stream()
                .filter(card -> !card.canRunKernel())
                .map(Card::name)
                .toList();
        return usable.isEmpty()
                ? new CardSearch.Unusable(
                        unfit.get(0) + ", which lacks OpenCL 1.2, a compiler, groups of " + Card.THREADS
                                + " threads or 32 KiB of local memory",
                        "update its driver")
                : new CardSearch.Found(usable, unfit);
    }

    private static List<cl_platform_id> platforms() {
        try {
            int[] count = new int[1];
            CL.clGetPlatformIDs(0, null, count);
            var platforms = new cl_platform_id[count[0]];
            CL.clGetPlatformIDs(platforms.length, platforms, null);
            return List.of(platforms);
        } catch (CLException e) {
            // How a loader says that it has no driver.
            return List.of();
        }
    }

    private static Stream<OpenClCard> devicesOf(cl_platform_id platform) {
        try {
            int[] count = new int[1];
            CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, 0, null, count);
            var ids = new cl_device_id[count[0]];
            CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, ids.length, ids, null);
            return Arrays.stream(ids).map(id -> new OpenClCard(platform, id));
        } catch (CLException e) {
            // A driver whose card is absent answers with an error, and must not hide the other drivers.
            return Stream.empty();
        }
    }
}
