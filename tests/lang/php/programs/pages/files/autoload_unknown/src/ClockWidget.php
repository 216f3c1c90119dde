<?php class ClockWidget { function show() { echo '<clock>'; } }
