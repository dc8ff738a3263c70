package org.smallbatch.engine.gpu;

import static org.smallbatch.engine.gpu.CudaErrors.check;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.ptr.IntByReference;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Looks for NVIDIA's cards through CUDA. It makes no context, since a card may be somebody else's. */
final class CudaCards {
    /** The CUDA that made run.ptx, as the driver counts: a driver refuses PTX that is newer than itself. */
    private static final int OLDEST_CUDA = 12_000;

    /** As in nvml.h. CUDA tells its own version, but not the driver's. */
    interface Management extends Library {
        int NVML_SUCCESS = 0;
        int NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE = 80;

        int nvmlInit_v2();

        int nvmlSystemGetDriverVersion(byte[] version, int length);

        int nvmlShutdown();
    }

    private CudaCards() {}

    static CardSearch search() {
        return SharedLibrary.CUDA.load(CudaDriver.class).map(CudaCards::search).orElseGet(CardSearch.Absent::new);
    }

    private static CardSearch search(CudaDriver cuda) {
        int started = cuda.cuInit(0);
        if (started != CudaDriver.CUDA_SUCCESS) {
            return notStarted(cuda, started);
        }
        try {
            var version = new IntByReference();
            check(cuda, cuda.cuDriverGetVersion(version));
            String release = "CUDA " + version.getValue() / 1000 + "." + version.getValue() % 1000 / 10;
            if (version.getValue() < OLDEST_CUDA) {
                return new CardSearch.Unusable(
                        "NVIDIA's driver for " + release + ", and needs CUDA 12.0", "update it to 525 or later");
            }
            String driver =
                    release + driverVersion().map(text -> ", driver " + text).orElse("");
            var count = new IntByReference();
            check(cuda, cuda.cuDeviceGetCount(count));
            return sorted(IntStream.range(0, count.getValue())
                    .mapToObj(ordinal -> new CudaCard(cuda, ordinal, driver))
                    .toList());
        } catch (DriverException e) {
            return new CardSearch.Unusable(
                    "NVIDIA's driver, but it cannot list its cards (" + e.reason() + ")",
                    e.trouble().advice());
        }
    }

    private static CardSearch sorted(List<CudaCard> cards) {
        if (cards.isEmpty()) {
            return noCard();
        }
        List<Card> usable = cards.stream()
                .filter(CudaCard::canRunKernel)
                .map(Card.class::cast)
                .toList();
        List<String> older = cards.stream()
                .filter(card -> !card.canRunKernel())
                .map(Card::name)
                .toList();
        return usable.isEmpty()
                ? new CardSearch.Unusable(
                        older.get(0) + ", which needs OpenCL since its compute capability is below 7.5",
                        "install the OpenCL loader (ocl-icd-libopencl1) and NVIDIA's OpenCL driver")
                : new CardSearch.Found(usable, older);
    }

    private static CardSearch notStarted(CudaDriver cuda, int result) {
        return switch (result) {
            case CudaDriver.CUDA_ERROR_NO_DEVICE -> noCard();
            case CudaDriver.CUDA_ERROR_STUB_LIBRARY ->
                new CardSearch.Unusable(
                        "the CUDA toolkit's stub of libcuda in place of NVIDIA's driver",
                        "take the stubs folder out of LD_LIBRARY_PATH");
            case CudaDriver.CUDA_ERROR_SYSTEM_DRIVER_MISMATCH ->
                new CardSearch.Unusable(
                        "NVIDIA's driver, but its library and its kernel module differ in version",
                        "restart the machine to finish the driver's update");
            default ->
                new CardSearch.Unusable(
                        "NVIDIA's driver, but it does not start (" + CudaErrors.nameOf(cuda, result) + ")",
                        "see what nvidia-smi says");
        };
    }

    private static CardSearch noCard() {
        String visible = System.getenv("CUDA_VISIBLE_DEVICES");
        return visible == null
                ? new CardSearch.Unusable(
                        "NVIDIA's driver, but it sees no card",
                        "give this job or container a card (Docker's --gpus all, Slurm's --gpus 1)")
                : new CardSearch.Unusable(
                        "NVIDIA's driver, but it sees no card with CUDA_VISIBLE_DEVICES='" + visible + "'",
                        "set that to the number of a card");
    }

    private static Optional<String> driverVersion() {
        return SharedLibrary.NVIDIA_MANAGEMENT
                .load(Management.class)
                .filter(nvml -> nvml.nvmlInit_v2() == Management.NVML_SUCCESS)
                .flatMap(nvml -> {
                    byte[] version = new byte[Management.NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE];
                    int result = nvml.nvmlSystemGetDriverVersion(version, version.length);
                    nvml.nvmlShutdown();
                    return result == Management.NVML_SUCCESS ? Optional.of(Native.toString(version)) : Optional.empty();
                });
    }
}
