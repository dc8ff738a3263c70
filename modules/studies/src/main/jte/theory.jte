@import org.smallbatch.figures.Page
@import org.smallbatch.studies.TheoryPage
@param TheoryPage page
<p>What do early stopping, momentum and batch size do to the model that training finds? In least squares the answer
can be worked out exactly, and in small networks it can be measured. This page recomputes the results of Wang, Fu, Zhou
and Yan on momentum, and of Lei, Sun, Xiao and Wang on batch size.</p>
<p class="muted">X has n rows and p columns, the loss is |y − Xβ|²/(2n), and s is an eigenvalue of X′X/n. Momentum flow
solves β″ + μβ′ = −gradient up to time t, gradient flow solves β′ = −gradient up to time τ, and ridge adds the penalty
λ|β|²/2. They are compared at λ = 2/t² = 1/τ. The friction μ is written scalar:V for V, offset:V for 2√s + V, and
ratio:V for 2√s × V.</p>
@if(page.sections().size() > 1)
<ol>
@for(var section : page.sections())
<li><a href="#${section.name()}">${section.title()}</a></li>
@endfor
</ol>
@endif
@if(page.whyNoPlots().isPresent())
<p class="warning">${page.whyNoPlots().get()}</p>
@endif
@for(var section : page.sections())
<h2 id="${section.name()}">${section.title()}</h2>
<p>${section.setting()}</p>
<p class="verdict">${section.finding()}</p>
@for(var summary : section.summaries())
<h3>${summary.caption()}</h3>
<div class="scroll">
<table>
<thead><tr>
@for(int column = 0; column < summary.header().size(); column++)
<th class="${column < summary.textColumns() ? "text" : "number"}">${summary.header().get(column)}</th>
@endfor
</tr></thead>
<tbody>
@for(var row : summary.rows())
<tr>
@for(int column = 0; column < row.size(); column++)
<td class="${column < summary.textColumns() ? "text" : "number"}">${row.get(column)}</td>
@endfor
</tr>
@endfor
</tbody>
</table>
</div>
@endfor
@if(page.whyNoPlots().isEmpty())
<div class="figures">
@for(var figure : section.figures())
$unsafe{Page.figure(page.svgByName().get(figure.name()), figure.caption())}
@endfor
</div>
@endif
<p class="muted">Data:
@for(var file : section.files())
<a href="${file.name()}">${file.name()}</a>
@endfor
· Other settings: <code>smallbatch theory ${section.name()} --help</code></p>
@endfor
