<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ ident }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
<title>{{ assignment.title }}</title>
<quiz_type>assignment</quiz_type>
<points_possible>{{ groups | sum(attribute="points") | points }}</points_possible>
<allowed_attempts>{{ assignment.attempts or (1 if assignment.minutes else -1) }}</allowed_attempts>
<scoring_policy>{{ "keep_highest" if assignment.counts == "best" else "keep_latest" }}</scoring_policy>
<shuffle_answers>{{ assignment.shuffle | lower }}</shuffle_answers>
<show_correct_answers>{{ (reveal == "solutions") | lower }}</show_correct_answers>
{% if assignment.hold_results %}
<hide_results>always</hide_results>
{% endif %}
{% if assignment.minutes %}
<time_limit>{{ assignment.minutes | round(0, "ceil") | int }}</time_limit>
{% endif %}
{% if assignment.opens %}
<unlock_at>{{ utc(assignment.opens) }}</unlock_at>
{% endif %}
{% if assignment.due %}
<due_at>{{ utc(assignment.due) }}</due_at>
{% endif %}
{% if assignment.closes or (assignment.due and not assignment.late) %}
<lock_at>{{ utc(assignment.closes or assignment.due) }}</lock_at>
{% endif %}
<available>false</available>
</quiz>
