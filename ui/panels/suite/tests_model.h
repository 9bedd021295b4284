#pragma once

#include "ui/panels/suite/suite_assessment.h"
#include "ui/widgets/table_model.h"
#include "ui/widgets/theme.h"

namespace pathfront::inline panels {

/// A suite with one row for each test. Names can be edited, and rows dragged.
class TestsModel : public TableModel {
    Q_OBJECT

public:
    enum Column { TestName, Length, Status, Remarks };

    TestsModel(Suite& suite, const SuiteAssessment& assessment, QObject* parent);

    /// Null while it is not known.
    const Replay* replayAt(int row) const;
    /// To any criterion.
    bool addsNothing(int row) const;

    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }

    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

protected:
    int rows() const override { return static_cast<int>(suite_.picks().size()); }

    QString text(int row, int column) const override;
    bool isQuiet(int row, int column) const override;
    QVariant icon(int row) const override;

private:
    struct ShownStatus {
        QString word;
        const char* icon;
        Tone tone;
    };

    /// Only for a test that the model still agrees with, since any other needs repair first.
    std::optional<TestResult::Verdict> setbackAt(int row) const;
    ShownStatus statusAt(int row) const;

    Suite& suite_;
    const SuiteAssessment& assessment_;
    bool resetting_ = false;
};

} // namespace pathfront::inline panels
