package org.smallbatch.trainer.settings;

import static org.smallbatch.trainer.settings.KnownSettings.DEV_FILE;
import static org.smallbatch.trainer.settings.KnownSettings.FOLDS;
import static org.smallbatch.trainer.settings.KnownSettings.MODEL;
import static org.smallbatch.trainer.settings.KnownSettings.TASK;
import static org.smallbatch.trainer.settings.KnownSettings.TRAIN_FILE;

import org.smallbatch.data.Task;

/** The trials that can use a setting, or that share a default. */
public enum Scope {
    EVERY_TRIAL("every trial"),
    OWN_FILES("your own files (train_file)"),
    OWN_FILES_TO_SPLIT("your own files with no dev_file or no test_file"),
    OWN_LABELS("your own labelled files"),
    OWN_TEXT("your own running text"),
    FOLDED_DATA("data with no test split"),
    LABELS("classification and tagging"),
    TAGGING("tagging"),
    LANGUAGE_MODELLING("language modelling"),
    CNN("cnn"),
    LSTM("lstm"),
    BILSTM("bilstm"),
    TRANSFORMER("transformer"),
    OWN_NETWORK("model=own"),
    OUR_NETWORKS("cnn, lstm, bilstm and transformer"),
    BILSTM_CLASSIFIER("bilstm as a classifier"),
    HIDDEN("lstm, bilstm and transformer"),
    STACKED("lstm and transformer"),
    NOT_LSTM("every model but lstm"),
    SGD("sgd and nesterov"),
    NESTEROV("nesterov"),
    ADAM("adam and adamw"),
    ADAM_WITHOUT_HALF_LIFE("adam and adamw with no beta2_half_life"),
    ADADELTA("adadelta"),
    ADAPTIVE("adam, adamw and adadelta"),
    FALLING("a linear or cosine lr_schedule");

    private final String description;

    Scope(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }

    public boolean needsOwnFiles() {
        return this == OWN_FILES || this == OWN_FILES_TO_SPLIT;
    }

    /** The settings have their task and model, and have folds if the data has no test split. */
    public boolean covers(Settings trial) {
        return switch (this) {
            case EVERY_TRIAL -> true;
            case OWN_FILES -> trial.has(TRAIN_FILE);
            case OWN_FILES_TO_SPLIT -> trial.has(TRAIN_FILE) && (trial.has(FOLDS) || !trial.has(DEV_FILE));
            case OWN_LABELS -> trial.has(TRAIN_FILE) && LABELS.covers(trial);
            case OWN_TEXT -> trial.has(TRAIN_FILE) && !LABELS.covers(trial);
            case FOLDED_DATA -> trial.has(FOLDS);
            case LABELS -> trial.get(TASK) != Task.LANGUAGE_MODELLING;
            case TAGGING -> trial.get(TASK) == Task.TAGGING;
            case LANGUAGE_MODELLING -> !LABELS.covers(trial);
            case CNN -> trial.get(MODEL) == Architecture.CNN;
            case LSTM -> trial.get(MODEL) == Architecture.LSTM;
            case BILSTM -> trial.get(MODEL) == Architecture.BILSTM;
            case TRANSFORMER -> trial.get(MODEL) == Architecture.TRANSFORMER;
            case OWN_NETWORK -> trial.get(MODEL) == Architecture.OWN;
            case OUR_NETWORKS -> !OWN_NETWORK.covers(trial);
            case BILSTM_CLASSIFIER -> BILSTM.covers(trial) && !TAGGING.covers(trial);
            case HIDDEN -> STACKED.covers(trial) || BILSTM.covers(trial);
            case STACKED -> LSTM.covers(trial) || TRANSFORMER.covers(trial);
            case NOT_LSTM -> !LSTM.covers(trial);
            case SGD -> trial.get(KnownSettings.OPTIMIZER) == Optimizer.SGD || NESTEROV.covers(trial);
            case NESTEROV -> trial.get(KnownSettings.OPTIMIZER) == Optimizer.NESTEROV;
            case ADAM -> ADAPTIVE.covers(trial) && !ADADELTA.covers(trial);
            case ADAM_WITHOUT_HALF_LIFE -> ADAM.covers(trial) && !trial.has(KnownSettings.BETA2_HALF_LIFE);
            case ADADELTA -> trial.get(KnownSettings.OPTIMIZER) == Optimizer.ADADELTA;
            case ADAPTIVE -> !SGD.covers(trial);
            case FALLING -> trial.get(KnownSettings.LR_SCHEDULE) != ScheduleShape.CONSTANT;
        };
    }
}
