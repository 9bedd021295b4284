#pragma once

#include "ui/panels/suite/suite.h"
#include "ui/window/main_window.h"

namespace pathfront::testing {

/// What has happened in a run, and what should not have.
struct MonkeyLog {
    int edits = 0;
    int saves = 0;
    int searching = 0; ///< actions made while a search ran
    int closings = 0;  ///< of a model, by closing its window or opening another
    int audits = 0;
    QStringList faults;
};

/// Watches one window for lost work. It keeps its own record of what is unsaved, and never asks the window.
class DataLossOracle : public QObject {
    Q_OBJECT

public:
    DataLossOracle(MainWindow& window, MonkeyLog& log);

    /// Undoes everything and redoes it, in the model and in the suite, and compares the text view with the model.
    void checkForLoss();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void begin();
    void edited();
    void saved(const QString& path);
    void closing();
    void expect(bool holds, const char* fault);

    MainWindow& window_;
    MonkeyLog& log_;
    Document& document_;
    Suite& suite_;
    std::string original_;
    std::string kept_; ///< what can be had again if the model closes
    std::string latest_;
    std::optional<std::string> tidied_;
    std::string originalTests_;
    bool discarded_ = false;
    bool checking_ = false;
    bool suiteIsChanging_ = false;
};

} // namespace pathfront::testing
