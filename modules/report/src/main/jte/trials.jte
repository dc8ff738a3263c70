@import org.smallbatch.base.Phrases
@import org.smallbatch.report.analysis.Wording
@import org.smallbatch.figures.Page
@import org.smallbatch.report.page.TrialList
@param TrialList trials
@if(trials.rows().size() < trials.total())
<p class="warning">These are the first ${Phrases.number(trials.rows().size())} of ${Phrases.number(trials.total())}; results.csv has them all.</p>
@endif
<p class="controls">
<input id="trial-filter" type="search" placeholder="Filter, such as batch_size=5 done" aria-label="Filter the trials">
<span class="muted">Click a heading to sort.</span>
</p>
<div class="scroll">
<table id="trial-table">
<thead><tr>
@for(var heading : trials.header())
<th scope="col"><button type="button">${heading}</button></th>
@endfor
</tr></thead>
<tbody>
@for(int i = 0; i < trials.rows().size(); i++)
<tr hidden="${i >= TrialList.SHOWN_AT_FIRST}">@for(var text : trials.rows().get(i))<td>${text}</td>@endfor</tr>
@endfor
</tbody>
</table>
</div>
<p class="controls">
<span id="trial-count" class="muted" role="status">Sorting and the whole list need JavaScript.</span>
<button id="trial-more" type="button" hidden>Show more</button>
</p>
$unsafe{"<script>" + Page.asset(TrialList.class, "trials.js") + "</script>"}
