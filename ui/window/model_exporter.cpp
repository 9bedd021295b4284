#include "ui/window/model_exporter.h"

#include "core/formats/model_formats.h"
#include "core/io/files.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>

namespace pathfront::inline window {
namespace {

struct ModelExport {
    QStringList losses;
    QString failure;
};

ModelExport writeModelAs(const ModelFormat& format, const SyntaxTree& syntax, const Model& model, const QString& path) {
    try {
        const WrittenModel written = format.write(syntax, model);
        writeFile(path, written.text);
        ModelExport done;
        for (const Remark& remark : written.remarks) {
            done.losses << QStringLiteral("• ") + QString::fromStdString(remark.message);
        }
        return done;
    } catch (const std::exception&) {
        return {.failure = failureMessage()};
    }
}

void showLosses(QWidget* window, const QString& format, const QStringList& losses) {
    constexpr qsizetype kShown = 8;
    QMessageBox box(QMessageBox::Information, ModelExporter::tr("Model Exported"),
                    ModelExporter::tr("The model was exported, but %1 cannot hold all of it:\n\n%2")
                        .arg(format, losses.mid(0, kShown).join(u'\n')),
                    QMessageBox::Ok, window);
    box.setTextFormat(Qt::PlainText);
    if (losses.size() > kShown) {
        box.setInformativeText(ModelExporter::tr("The details list all %1.").arg(losses.size()));
        box.setDetailedText(losses.join(u'\n'));
    }
    box.exec();
}

} // namespace

ModelExporter::ModelExporter(const Document& document, SavableModel& file, QWidget* window)
    : QMenu(tr("Export &Model As"), window), document_(document), file_(file) {
    for (const ModelFormat& format : modelFormats()) {
        if (format.write != nullptr) {
            addAction(tr("%1…").arg(format.title), this, [this, &format] { exportAs(format); });
        }
    }
}

void ModelExporter::exportAs(const ModelFormat& format) {
    if (!file_.commitTyping()) {
        return;
    }
    // Not the document's machine, which lacks the positions of any later move.
    const std::shared_ptr<const Model> model = document_.compileResult().model;
    const std::shared_ptr<const SyntaxTree> syntax = document_.syntax();
    if (!document_.isCompiled() || !document_.machine()) {
        refuse(document_.isCompiled() ? tr("it has errors, which the list of problems shows")
                                      : tr("it is still being checked; try again in a moment"));
        return;
    }
    const QString path = chooseDestination(format);
    if (path.isEmpty()) {
        return;
    }
    if (file_.comesFrom(path)) {
        refuse(tr("%1 is a file that it comes from").arg(path));
        return;
    }
    const auto work = [&format, syntax, model, path] { return writeModelAs(format, *syntax, *model, path); };
    writing_.start(work, [this, &format, path](const ModelExport& done) {
        if (!done.failure.isEmpty()) {
            refuse(done.failure);
            return;
        }
        Q_EMIT exported(path);
        if (!done.losses.isEmpty()) {
            showLosses(parentWidget(), format.title, done.losses);
        }
    });
}

QString ModelExporter::chooseDestination(const ModelFormat& format) {
    const QFileInfo model(file_.suggestedPath());
    const QString stem = model.dir().filePath(model.completeBaseName());
    const QString extension = u'.' + format.extensions.first();
    return askWhereToSave(parentWidget(), tr("Export Model as %1").arg(format.title),
                          stem + (file_.comesFrom(stem + extension) ? tr("-exported") : QString()) + extension,
                          format.extensions.first(),
                          tr("%1 (%2);;All files (*)").arg(format.title, filePatterns(format.extensions)));
}

void ModelExporter::refuse(const QString& reason) {
    showMessage(parentWidget(), tr("Model Not Exported"), tr("The model was not exported: %1.").arg(reason));
}

} // namespace pathfront::inline window
