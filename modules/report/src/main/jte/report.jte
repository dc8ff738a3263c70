@import org.smallbatch.figures.Page
@import org.smallbatch.report.page.ReportPage
@import org.smallbatch.report.plot.Plot.Topic
@param ReportPage page
!{var analysis = page.analysis();}
!{var overview = page.tables().overview();}
!{var gaps = page.tables().gaps();}
!{var otherScores = page.plots().about(Topic.OTHER_SCORES);}
!{int curvesInView = 4;}
!{var curves = page.plots().about(Topic.CURVES);}
!{var diagnostics = page.plots().about(Topic.DIAGNOSTICS);}
<p class="verdict">${analysis.verdict()}</p>
@if(analysis.settlingCommand().isPresent())
<p>To settle it:</p>
<pre>${analysis.settlingCommand().get()}</pre>
@endif
@for(var advice : analysis.advice())
<p>${advice}</p>
@endfor
<p class="muted">${analysis.progress()}.
@if(!analysis.fairness().isEmpty())
Before you quote this, see <a href="#fair">whether the comparison is fair</a>.
@endif
</p>
@for(var problem : analysis.problems())
<p class="warning">${problem}</p>
@endfor

<h2 id="scores">Scores</h2>
@if(page.tables().omission().isPresent())
<p class="warning">${page.tables().omission().get()}</p>
@endif
<div class="beside">
<div>
@for(var table : overview.isEmpty() ? page.tables().details() : overview)
$unsafe{Page.table(table)}
@endfor
@for(var table : page.tables().baselines())
$unsafe{Page.table(table)}
@endfor
</div>
@template.plots(plots = page.plots().about(Topic.TEST))
</div>
@if(page.plots().note().isPresent())
<p class="warning">${page.plots().note().get()}</p>
@endif
@for(var table : page.tables().withoutOverlap())
$unsafe{Page.table(table)}
@endfor
@for(var table : page.tables().tuning())
$unsafe{Page.table(table)}
@endfor
@if(!overview.isEmpty())
<details>
<summary>Train, dev, test and last test, with their ranges and n</summary>
@for(var table : page.tables().details())
$unsafe{Page.table(table)}
@endfor
</details>
@endif
<p class="muted">Train, dev and test score the selected weights; last test scores the final ones. Bars show the intervals.</p>

@if(!page.tables().targets().isEmpty())
<h2 id="target">How soon is the target reached?</h2>
@for(var table : page.tables().targets())
$unsafe{Page.table(table)}
@endfor
@template.plots(plots = page.plots().about(Topic.TARGET))
<p class="muted">Bars show the range of the repeats.</p>
@endif

@if(!page.plots().about(Topic.RATES).isEmpty() || !page.tables().rates().isEmpty())
<h2 id="rates">Which rate?</h2>
@template.plots(plots = page.plots().about(Topic.RATES))
@for(var table : page.tables().rates())
$unsafe{Page.table(table)}
@endfor
@endif

@if(!gaps.isEmpty())
<h2 id="gap">Is the gap real?</h2>
<div class="beside">
<div>
@for(var table : gaps)
$unsafe{Page.table(table)}
@endfor
</div>
@template.plots(plots = page.plots().about(Topic.GAP))
</div>
<p class="muted">The verdict follows p. Intervals are not corrected, so one may exclude zero where no gap is detected.</p>
@endif

@if(!analysis.fairness().isEmpty())
<h2 id="fair">Is the comparison fair?</h2>
<ul>
@for(var note : analysis.fairness())
<li>${note}</li>
@endfor
</ul>
@endif

@for(var table : page.tables().data())
<h2 id="data">The data</h2>
$unsafe{Page.table(table)}
@endfor

@if(!otherScores.isEmpty())
<h2 id="fit">The final weights, and the fit to train</h2>
@template.plots(plots = otherScores)
@endif

@if(!curves.isEmpty())
<h2 id="curves">Learning curves</h2>
<p class="muted">Each line is the mean of a cell's finished repeats, as far as all of them ran. Seconds are their median.</p>
@template.plots(plots = curves.subList(0, Math.min(curves.size(), curvesInView)))
@if(curves.size() > curvesInView)
<details>
<summary>Curves of the other columns</summary>
@template.plots(plots = curves.subList(curvesInView, curves.size()))
</details>
@endif
@endif

@if(!diagnostics.isEmpty())
<h2 id="why">Why does it happen?</h2>
<p class="muted">Measured at the selected weights. With <code>diagnostics: true</code> there are also the gradient noise scale (the
trace of the per-example gradient covariance over the squared mean gradient) and sharpness (the top eigenvalue of the Hessian).</p>
@template.plots(plots = diagnostics)
@endif

@if(page.trials().total() > 0)
<h2 id="trials">Trials</h2>
@template.trials(trials = page.trials())
@endif

<h2 id="reproduce">Reproduce it</h2>
<pre>${page.recipe().command()}</pre>
@template.facts(title = "Settings", facts = page.recipe().settings())
@template.facts(title = "Data (SHA-256)", facts = page.recipe().checksums())
@template.facts(title = "Versions", facts = page.recipe().versions())
