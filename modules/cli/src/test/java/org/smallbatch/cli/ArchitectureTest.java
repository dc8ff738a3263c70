package org.smallbatch.cli;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smallbatch.trainer.sweep.Sweep;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.smallbatch");

    @ParameterizedTest
    @CsvSource({
        "base,base",
        "data,base",
        "model,base data",
        "engine,base data model",
        "trainer,base data model",
        "theory,base",
        "figures,base",
        "studies,base data theory figures",
        "report,base data model trainer figures",
        "api,base data model trainer figures report theory",
        "cli,base data model trainer figures report theory studies api"
    })
    void dependenciesPointOneWay(String module, String below) {
        noClasses()
                .that()
                .resideInAPackage("org.smallbatch." + module + "..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("org\\.smallbatch\\.(?!(" + module + "|" + below.replace(' ', '|') + ")\\.).*")
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("org.smallbatch.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    /** They may spell a shard and settings, and nothing more. */
    @Test
    void commandsRunAndReadSweepsThroughTheApi() {
        noClasses()
                .that()
                .haveNameMatching(
                        "org\\.smallbatch\\.cli\\.(Run|Status|Report|Predict|Export|ModelArgument|ProgressDisplay).*")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("org\\.smallbatch\\.(report|trainer)\\.(?!sweep\\.Shard$|settings\\.).*")
                .check(CLASSES);
    }

    @Test
    void theApiAloneWiresUpASweep() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.smallbatch.api")
                .should()
                .callConstructorWhere(target(owner(type(Sweep.class))))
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
