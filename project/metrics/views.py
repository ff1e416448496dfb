from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from project.corpora.access import collection_view, page_context
from project.corpora.models import Access, Collection
from project.jobs.views import poll
from project.metrics.charts import scatter_chart
from project.metrics.correlating import Study
from project.metrics.reports import COEFFICIENTS, findings_table, levels, method
from project.runs.measures import available_metrics
from project.runs.task_choice import page_task, saved
from project.tables import download


@collection_view(Access.SCORES)
def metrics(request: HttpRequest, collection: Collection) -> HttpResponse:
    """Every metric against the judgement that `?human=` names, with scatter plots for `?metric=`."""
    task = page_task(collection, request.GET)
    judgements = [metric for metric in available_metrics(task) if metric.by_people]
    context = page_context(request, collection) | {"task": task, "judgements": judgements}
    if not judgements:
        return render(request, "metrics/metrics.html", context)
    study = Study.of(saved(task), request.GET.get("human"))
    jobs = study.request(retry=request.method == "POST" and collection.allows(request.user, Access.WORK))
    if request.method == "POST":
        return redirect(request.get_full_path())
    if progress := poll(request, jobs):
        return progress
    findings = [] if jobs else study.findings()
    if findings and "format" in request.GET:
        return download(findings_table(study, findings), request.GET["format"])

    human = study.human.metric
    context |= {"human": human, "jobs": jobs, "stopped": [job for job in jobs if job.has_stopped_short]}
    if findings:
        automatic = [finding for finding in findings if not finding.metric.by_people] or findings
        shown = next((f for f in findings if f.metric.name == request.GET.get("metric")), automatic[0])
        charts = {name: scatter_chart(level, shown.metric, human) for name, level in levels(shown).items()}
        lines = [
            (finding, [getattr(level, name) for level in levels(finding).values() for name in COEFFICIENTS])
            for finding in findings
        ]
        context |= {"lines": lines, "best": automatic[0], "shown": shown, "charts": charts, "method": method(findings)}
    return render(request, "metrics/metrics.html", context)
