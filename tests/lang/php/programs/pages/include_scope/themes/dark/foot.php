</dark><?php
