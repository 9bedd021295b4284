#include "ui/panels/suite/tests_model.h"

#include "ui/widgets/icons.h"

#include <QMimeData>

namespace pathfront::inline panels {

TestsModel::TestsModel(Suite& suite, const SuiteAssessment& assessment, QObject* parent)
    : TableModel({tr("Test"), tr("Inputs"), tr("Status"), tr("Remarks")}, parent), suite_(suite),
      assessment_(assessment) {
    connect(&suite, &Suite::aboutToChange, this, [this] {
        resetting_ = true;
        beginResetModel();
    });
    connect(&suite, &Suite::changed, this, [this] {
        resetting_ = false;
        endResetModel();
    });
    const auto refreshFrom = [this](Column first) {
        if (!resetting_ && rowCount() > 0) {
            Q_EMIT dataChanged(index(0, first), index(rowCount() - 1, Remarks));
        }
    };
    connect(&assessment, &SuiteAssessment::replayed, this, [refreshFrom] { refreshFrom(TestName); });
    connect(&assessment, &SuiteAssessment::runNoted, this, [refreshFrom] { refreshFrom(TestName); });
    // Coverage reports come one by one, and must not reset a name that is being typed.
    connect(&assessment, &SuiteAssessment::coverageReported, this, [refreshFrom] { refreshFrom(Status); });
}

const Replay* TestsModel::replayAt(int row) const {
    return assessment_.replays() ? &(*assessment_.replays())[row] : nullptr;
}

bool TestsModel::addsNothing(int row) const {
    const auto& rows = assessment_.redundantTests();
    return rows && (*rows)[row] && setbackAt(row) != TestResult::Verdict::Failed;
}

std::optional<TestResult::Verdict> TestsModel::setbackAt(int row) const {
    const Replay* replay = replayAt(row);
    return replay != nullptr && replay->status == Replay::Status::Unchanged ? assessment_.failedRunOf(row)
                                                                            : std::nullopt;
}

Qt::ItemFlags TestsModel::flags(const QModelIndex& index) const {
    if (!index.isValid()) {
        return Qt::ItemIsDropEnabled;
    }
    return (TableModel::flags(index) | Qt::ItemIsDragEnabled).setFlag(Qt::ItemIsEditable, index.column() == TestName);
}

bool TestsModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const QString name = value.toString().trimmed();
    if (!index.isValid() || role != Qt::EditRole || name.isEmpty()) {
        return false;
    }
    TestCase test = suite_.picks()[index.row()].test;
    test.name = name.toStdString();
    // Queued, since the reset that follows would take the editor from under the view that is closing it.
    QMetaObject::invokeMethod(this, [this, test] { suite_.update(tr("Rename Test"), {test}); }, Qt::QueuedConnection);
    return true;
}

QStringList TestsModel::mimeTypes() const {
    return {QStringLiteral("application/x-pathfront-test-ids")};
}

QMimeData* TestsModel::mimeData(const QModelIndexList& indexes) const {
    QByteArrayList ids;
    for (const QModelIndex& index : indexes) {
        ids << QByteArray::fromStdString(suite_.picks()[index.row()].test.id).toHex();
    }
    auto* data = new QMimeData;
    data->setData(mimeTypes().first(), ids.join(' '));
    return data;
}

bool TestsModel::dropMimeData(const QMimeData* data, Qt::DropAction /*action*/, int row, int /*column*/,
                              const QModelIndex& /*parent*/) {
    std::set<std::string> ids;
    for (const QByteArray& id : data->data(mimeTypes().first()).split(' ')) {
        ids.insert(QByteArray::fromHex(id).toStdString());
    }
    suite_.move(ids, row < 0 ? rows() : row);
    return true;
}

QString TestsModel::text(int row, int column) const {
    const TestCase& test = suite_.picks()[row].test;
    switch (column) {
    case TestName: return QString::fromStdString(test.name);
    case Length: return QString::number(test.trace.steps.size());
    case Status: return statusAt(row).word;
    default: break;
    }
    QStringList remarks;
    if (expectsNoOutput(test.trace)) {
        remarks << tr("expects no output");
    }
    if (addsNothing(row)) {
        remarks << tr("adds nothing");
    }
    if (!test.note.empty()) {
        remarks << QString::fromStdString(test.note).simplified();
    }
    return remarks.join(QStringLiteral(" · "));
}

TestsModel::ShownStatus TestsModel::statusAt(int row) const {
    const Replay* replay = replayAt(row);
    if (replay == nullptr) {
        return {tr("not replayed"), "waiting", Tone::Quiet};
    }
    if (const auto setback = setbackAt(row)) {
        return setback == TestResult::Verdict::Failed ? ShownStatus{tr("failed"), "error", Tone::Error}
                                                      : ShownStatus{tr("inconclusive"), "warning", Tone::Warning};
    }
    switch (replay->status) {
    case Replay::Status::Unchanged: return {tr("unchanged"), "check", Tone::Picked};
    case Replay::Status::Changed: return {tr("changed"), "warning", Tone::Warning};
    default: return {tr("broken"), "error", Tone::Error};
    }
}

bool TestsModel::isQuiet(int row, int column) const {
    const Replay* replay = replayAt(row);
    return column == Remarks ||
           (column == Status && !setbackAt(row) && (replay == nullptr || replay->status == Replay::Status::Unchanged));
}

QVariant TestsModel::icon(int row) const {
    const ShownStatus status = statusAt(row);
    return themedIcon(status.icon, status.tone);
}

} // namespace pathfront::inline panels
