package org.smallbatch.engine.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.smallbatch.model.engine.EngineUnavailableException;

/** Finds the machine's cards, once: NVIDIA's through CUDA where that works, and the rest through OpenCL. */
final class Cards {
    /** Names the only host to use: cuda or opencl. */
    static final String HOST_VARIABLE = "SMALLBATCH_GPU_HOST";

    private static final CardSearch.Unusable NO_CUDA =
            new CardSearch.Unusable("no NVIDIA driver (libcuda)", "install it");
    private static final CardSearch.Unusable NO_OPENCL = new CardSearch.Unusable(
            "no OpenCL loader (libOpenCL)", "install it (ocl-icd-libopencl1) with " + OpenClCards.DRIVER);
    private static final CardSearch.Unusable NEITHER = new CardSearch.Unusable(
            "neither NVIDIA's driver (libcuda) nor an OpenCL loader (libOpenCL)", "install " + OpenClCards.DRIVER);
    private static final String ON_PROCESSOR =
            "engine gpu found no graphics card and runs on the processor, where engine=simd is much faster";

    record Choice(List<Card> cards, List<String> warnings) {}

    private static @Nullable Choice choice;

    private Cards() {}

    /** The real cards or, if there are none, the drivers that run on the processor. Never empty. */
    static List<Card> all() {
        return choice().cards();
    }

    static synchronized Choice choice() {
        if (choice == null) {
            String host = Objects.requireNonNullElse(System.getenv(HOST_VARIABLE), "");
            choice = switch (host) {
                case "" -> choose(CudaCards.search(), OpenClCards.search(), NEITHER);
                case "cuda" -> choose(CudaCards.search(), new CardSearch.Absent(), NO_CUDA);
                case "opencl" -> choose(new CardSearch.Absent(), OpenClCards.search(), NO_OPENCL);
                default ->
                    throw new EngineUnavailableException(
                            HOST_VARIABLE + " is '" + host + "'; set it to cuda or opencl, or unset it");
            };
        }
        return choice;
    }

    private static Choice choose(CardSearch cuda, CardSearch openCl, CardSearch.Unusable ifAbsent) {
        List<Card> cards = Stream.concat(cardsOf(cuda), cardsOf(openCl).filter(card -> !isServedBy(cuda, card)))
                .toList();
        if (cards.isEmpty()) {
            // Whoever has NVIDIA's driver most likely wants NVIDIA's card, so CUDA's trouble comes first.
            CardSearch.Unusable why = troubles(cuda, openCl).findFirst().orElse(ifAbsent);
            throw new EngineUnavailableException(why.sentence() + ", or use engine=simd");
        }
        List<Card> real = cards.stream().filter(card -> !card.isProcessor()).toList();
        List<String> warnings = new ArrayList<>(real.isEmpty() ? List.of(ON_PROCESSOR) : List.of());
        if (real.stream().noneMatch(Card::isNvidia)) {
            troubles(cuda).forEach(trouble -> warnings.add(trouble.sentence()));
        }
        return new Choice(real.isEmpty() ? cards : real, List.copyOf(warnings));
    }

    private static boolean isServedBy(CardSearch cuda, Card card) {
        return card.isNvidia()
                && cuda instanceof CardSearch.Found found
                && !found.passedOver().contains(card.name());
    }

    private static Stream<Card> cardsOf(CardSearch search) {
        return search instanceof CardSearch.Found found ? found.cards().stream() : Stream.empty();
    }

    private static Stream<CardSearch.Unusable> troubles(CardSearch... searches) {
        return Stream.of(searches).filter(CardSearch.Unusable.class::isInstance).map(CardSearch.Unusable.class::cast);
    }
}
