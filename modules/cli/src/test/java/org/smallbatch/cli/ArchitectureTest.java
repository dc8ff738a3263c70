package org.smallbatch.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.smallbatch");

    @Test
    void dependenciesPointOneWay() {
        var modules = Architectures.layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module :
                List.of("data", "model", "engine", "trainer", "theory", "figures", "studies", "report", "api", "cli")) {
            modules = modules.layer(module).definedBy("org.smallbatch." + module + "..");
        }
        modules.whereLayer("data")
                .mayNotAccessAnyLayer()
                .whereLayer("theory")
                .mayNotAccessAnyLayer()
                .whereLayer("model")
                .mayOnlyAccessLayers("data")
                .whereLayer("engine")
                .mayOnlyAccessLayers("model", "data")
                .whereLayer("engine")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("trainer")
                .mayOnlyAccessLayers("model", "data")
                .whereLayer("report")
                .mayOnlyAccessLayers("trainer", "figures", "model", "data")
                .whereLayer("figures")
                .mayNotAccessAnyLayer()
                .whereLayer("studies")
                .mayOnlyAccessLayers("theory", "figures", "data")
                .whereLayer("api")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(CLASSES);
    }

    /** Arbiter brings Commons Math, but our statistics are Hipparchus's. */
    @Test
    void thereIsOneStatisticsLibrary() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.commons.math3..")
                .check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({
        "org.nd4j..,engine.dl4j",
        "jdk.incubator.vector..,engine.simd",
        "org.jocl..,engine.gpu",
        "org.deeplearning4j.arbiter..,trainer.plan",
        "org.jfree..,figures.chart",
        "picocli..,cli"
    })
    void oneModuleAloneSees(String library, String owner) {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.smallbatch." + owner + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({"com.sun.jna..,Cuda|SharedLibrary", "org.jocl..,OpenCl|Jocl"})
    void oneHostAloneSees(String library, String files) {
        noClasses()
                .that()
                .haveNameNotMatching("org\\.smallbatch\\.engine\\.\\w+\\.(" + files + ").*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES);
    }
}
