<?php
function form() { echo '<form></form>'; }
function footer() { echo '<footer></footer>'; }
function unused() { echo '<aside></aside>'; }
