"""Reading submissions, matching them to sheets and scoring them."""
